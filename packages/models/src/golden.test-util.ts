import { expect } from "vitest";
import { largestGap } from "#test-support";
import { generate } from "./generate.js";

/** Holds greedy decoding, and scoring of the same tokens, against what transformers gave. */
export async function expectGolden(policy, cases) {
  expect(cases.length).toBeGreaterThan(0);
  for (const { prompt, chat, promptIds, tokenIds, logprobs } of cases) {
    const reply = await generate({ policy, prompt, chat, maxTokens: tokenIds.length });
    expect(reply.promptTokens).toEqual(promptIds);
    expect(reply.tokens).toEqual(tokenIds);
    expect(largestGap(reply.logprobs, logprobs)).toBeLessThan(1e-3);

    const sequence = {
      tokens: [...promptIds, ...tokenIds],
      mask: [...promptIds.map(() => 0), ...tokenIds.map(() => 1)],
    };
    const [scored] = await policy.score({ sequences: [sequence] });
    expect(largestGap(scored, logprobs)).toBeLessThan(1e-3);
  }
}
