import { ops, useBackend } from "@proj/tensor";
import { beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { FAMILIES, NATIVE, relativeError } from "#test-support";
import { gradientOf, play, TRAINED } from "./episodes.test-util.js";
import { budgetFor, fixturePolicy, nudge } from "./fixture-policy.test-util.js";

/** Counts the rows that go through linear layers for want of a known result. */
function countComputedRows() {
  const spy = vi.spyOn(ops(), "linear");
  onTestFinished(() => spy.mockRestore());
  return () =>
    spy.mock.calls.splice(0).reduce((rows, [x, , options]) => rows + (options?.known ? 0 : x.shape[0]), 0);
}

describe.each(NATIVE)("on $name, to the bit,", ({ options }) => {
  beforeAll(() => useBackend(options));

  it.each(["fp32", "bf16"])("the trainer's log-probabilities are the sampler's in %s", async (precision) => {
    const policy = nudge(await fixturePolicy("llama3", { precision }));
    const sequences = await play(policy);
    expect(await policy.score({ sequences, temperature: 0.8 })).toEqual(
      sequences.map(({ logprobs }) => logprobs),
    );
  });

  it.each(TRAINED)(
    "the sampler's activations spare the forward pass and give its gradient: %s %j",
    async (model, training) => {
      const policy = nudge(await fixturePolicy(model, training));
      const some = (await play(policy)).slice(1, 6);
      const computed = countComputedRows();
      const reused = await gradientOf(policy, some);
      expect(computed()).toBe(0);
      await policy.sampler({ temperature: 0 }).close();
      expect(await gradientOf(policy, some)).toEqual(reused);
      expect(computed()).toBeGreaterThan(0);
    },
  );

  it.each([undefined, 1])("an update makes them stale, except below the top %s layers", async (topLayers) => {
    const policy = await fixturePolicy("llama3", { lora: { topLayers } });
    const sequences = await play(policy);
    nudge(policy);
    const computed = countComputedRows();
    const [second, withTrace] = [await gradientOf(policy, sequences), computed()];
    await policy.sampler({ temperature: 0 }).close();
    expect(await gradientOf(policy, sequences)).toEqual(second);
    expect(computed() > withTrace).toBe(topLayers === 1);
  });

  it("the gradient does not depend on the thread count", async () => {
    const policy = nudge(await fixturePolicy());
    const results = [];
    for (const threads of [1, 2, 5]) {
      await useBackend({ ...options, threads });
      results.push(await gradientOf(policy, await play(policy)));
    }
    expect(results[1]).toEqual(results[0]);
    expect(results[2]).toEqual(results[0]);
  });
});

describe.each(FAMILIES)("a branching group of %s", (name) => {
  beforeAll(() => useBackend({ backend: "native" }));

  it("has the numbers of its sequences run apart, to the bit, and their gradient", async () => {
    const [shared, apart] = [
      nudge(await fixturePolicy(name)),
      nudge(await fixturePolicy(name, { sharePrefixes: false })),
    ];
    const sequences = await play(shared);
    const gradient = await gradientOf(shared, sequences);
    expect(await play(apart)).toEqual(sequences);
    expect(await apart.score({ sequences, temperature: 0.8 })).toEqual(
      sequences.map(({ logprobs }) => logprobs),
    );
    expect(relativeError(gradient, await gradientOf(apart, sequences))).toBeLessThan(1e-4);
  });

  it("samples alike from a prefix that stayed in a pruned cache", async () => {
    const policy = await fixturePolicy(name);
    const tokensFrom = (first, length) => Array.from({ length }, (_, i) => first + i);
    const request = (context, onStart) => ({
      context,
      maxTokens: 4,
      ignoreEnd: true,
      random: () => 0.5,
      onStart,
    });
    const [context, cached] = [[...tokensFrom(10, 15), 3], []];
    const fresh = policy.sampler({ temperature: 1 });
    const expected = await fresh.sample(request(context)).finally(() => fresh.close());

    const sampler = policy.sampler({ temperature: 1, cacheMemory: 0 });
    const release = sampler.hold(tokensFrom(10, 20));
    await Promise.all(
      [tokensFrom(100, 30), tokensFrom(10, 20)].map((other) => sampler.sample(request(other))),
    );
    expect(await sampler.sample(request(context, (count) => cached.push(count)))).toEqual(expected);
    await sampler.sample(request(tokensFrom(100, 30), (count) => cached.push(count)));
    expect(cached).toEqual([15, 0]);
    release();
    await sampler.close();
  });
});

describe("under a memory budget", () => {
  beforeAll(() => useBackend({ backend: "native" }));

  it.each([64, 100, 135])("trees of %d tokens give the same samples and gradient", async (tokens) => {
    const ample = nudge(await fixturePolicy());
    const tight = nudge(
      await fixturePolicy("llama3", { maxMemory: await budgetFor(({ maxTokens }) => maxTokens >= tokens) }),
    );
    const [sequences, same] = [await play(ample), await play(tight)];
    expect(same).toEqual(sequences);
    const computed = countComputedRows();
    const gradient = await gradientOf(tight, sequences);
    expect(computed()).toBeGreaterThan(0);
    expect(relativeError(gradient, await gradientOf(ample, sequences))).toBeLessThan(1e-5);
  });

  it("a model or a sequence that cannot fit is refused with what it needs", async () => {
    await expect(fixturePolicy("llama3", { maxMemory: 1e8 })).rejects.toThrow(
      /needs 0\.\d+ GB, but the memory budget is 0.10 GB. Raise `maxMemory`/,
    );
    const policy = await fixturePolicy("llama3", { maxMemory: await budgetFor(() => true) });
    const long = { tokens: Array(200).fill(1), mask: Array(200).fill(0).fill(1, 1) };
    await expect(policy.score({ sequences: [long] })).rejects.toThrow(/A sequence of 200 tokens needs/);
  });
});

it("gives the same samples and gradient with sharing off, for more work", async () => {
  const [shared, apart] = [
    nudge(await fixturePolicy()),
    nudge(await fixturePolicy("llama3", { sharePrefixes: false })),
  ];
  const computed = countComputedRows();
  const [sequences, sharedRows] = [await play(shared), computed()];
  expect(await play(apart)).toEqual(sequences);
  expect(computed()).toBeGreaterThan(3 * sharedRows);
  expect(relativeError(await gradientOf(apart, sequences), await gradientOf(shared, sequences))).toBeLessThan(
    1e-5,
  );
});

it.each([
  [{ tokens: [1, 9999], mask: [0, 1] }, /ids outside 0 to 345/],
  [{ tokens: [1, 2], mask: [1, 1] }, /start with 0/],
  [{ tokens: [1, 2], mask: [0] }, /as long as its tokens/],
  [{ tokens: Array(513).fill(1), mask: Array(513).fill(0) }, /513 tokens, and the model's context holds 512/],
])("refuses a faulty sequence (%#)", async (sequence, message) => {
  await expect((await fixturePolicy()).score({ sequences: [sequence] })).rejects.toThrow(message);
});
