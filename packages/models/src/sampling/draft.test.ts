import { randomStream } from "@proj/core";
import { ops } from "@proj/tensor";
import { expect, it, onTestFinished, vi } from "vitest";
import { fixturePolicy } from "../fixture-policy.test-util.js";
import { draftAfter } from "./draft.js";

it.each([
  [
    [1, 2, 3, 4, 1, 2],
    [3, 4, 1, 2],
  ],
  [
    [1, 2, 3, 1, 2, 5, 1, 2],
    [5, 1, 2],
  ],
  [[1, 2, 3, 2], []],
  [[7], []],
])("drafts after %j the tokens %j", (tokens, draft) => expect(draftAfter(tokens)).toEqual(draft));

/** With three tokens to choose from, drafts are often right, and often wrong. */
const few = new Map([5, 6, 7].map((token) => [token, 30]));

it.each([
  ["gemma3", { temperature: 0 }],
  ["lfm2", { temperature: 0.6, bias: few, alternatives: 2 }],
  ["llama3", { temperature: 3, bias: few, topP: 0.9, maxTokens: 33 }],
])("%s gives the same tokens and numbers in fewer passes with drafts: %j", async (name, settings) => {
  const [policy, embed] = [await fixturePolicy(name), vi.spyOn(ops(), "embed")];
  onTestFinished(() => embed.mockRestore());
  async function sampleWith(drafts) {
    const [sampler, streamed] = [policy.sampler({ temperature: 1, drafts }), []];
    const request = {
      context: [5, 6, 7, 5, 6],
      maxTokens: 60,
      ignoreEnd: true,
      random: randomStream(3),
      ...settings,
    };
    const sample = await sampler.sample({ ...request, onToken: (token) => streamed.push(token) });
    await sampler.close();
    return { result: [sample, streamed], passes: embed.mock.calls.splice(0).length };
  }
  const [plain, drafted] = [await sampleWith(false), await sampleWith(true)];
  expect(drafted.result).toEqual(plain.result);
  expect(drafted.passes).toBeLessThan(plain.passes);
});
