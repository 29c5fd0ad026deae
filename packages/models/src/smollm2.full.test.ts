import { useBackend } from "@proj/tensor";
import { describe, expect, it, onTestFinished } from "vitest";
import { fixture, largestGap, NATIVE, readJson } from "#test-support";
import { expectGolden } from "./golden.test-util.js";
import { loadPolicy } from "./load-policy.js";

const widest = NATIVE.at(-1);

describe.each(Object.entries(readJson(fixture("smollm2.json"))))("%s", (model, { cases }) => {
  // The narrower sets are several times slower, and run the same model code. They get the small model's short prompts.
  const sets = model.includes("135M") ? NATIVE : [widest];
  const short = cases.filter(({ promptIds }) => promptIds.length < 100);

  it.each(sets)("agrees with transformers on $name", async ({ name, options }) => {
    await useBackend(options);
    const policy = await loadPolicy({ model, train: "nothing" });
    onTestFinished(() => policy.dispose());
    await expectGolden(policy, name === widest.name ? cases : short);
  });

  it("stays within 0.1 of it in bf16", async () => {
    await useBackend({ backend: "native" });
    const policy = await loadPolicy({ model, train: "nothing", precision: "bf16" });
    onTestFinished(() => policy.dispose());
    const sequences = cases.map(({ promptIds, tokenIds }) => ({
      tokens: [...promptIds, ...tokenIds],
      mask: [...promptIds.map(() => 0), ...tokenIds.map(() => 1)],
    }));
    const scored = await policy.score({ sequences });
    expect(
      largestGap(
        scored.flat(),
        cases.flatMap(({ logprobs }) => logprobs),
      ),
    ).toBeLessThan(0.1);
  });
});
