import { ops, tf, useBackend } from "@proj/tensor";
import fc from "fast-check";
import { beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { BACKENDS, flatten, relativeError } from "#test-support";
import { budgetFor, fixturePolicy, nudge } from "./fixture-policy.test-util.js";
import { randomStream } from "./random.js";

/** Gives each token a weight of its own, so that a gradient sent to the wrong token shows. */
function lossOver(sequences, first = 0) {
  return ({ logprobs, entropies, start, end }) => {
    const weights = sequences
      .slice(start, end)
      .flatMap(({ mask }, s) =>
        mask.flatMap((scored, t) => (scored ? Math.sin(7 * (first + start + s) + t) : [])),
      );
    return { loss: tf.sum(tf.mul(tf.add(logprobs, tf.mul(entropies, 0.3)), weights)) };
  };
}

async function gradientOf(policy, sequences, first = 0) {
  const { loss, gradients } = await policy.gradient({
    sequences,
    temperature: 0.8,
    loss: lossOver(sequences, first),
  });
  const values = [loss, ...flatten(gradients)];
  tf.dispose([...gradients.values()]);
  return values;
}

/** Each sequence copies some of an earlier one, then goes its own way over a few ids, so branches often meet. */
const trees = fc
  .array(
    fc.tuple(fc.nat(), fc.nat(14), fc.array(fc.tuple(fc.nat(2), fc.nat(1)), { minLength: 2, maxLength: 9 })),
    { minLength: 2, maxLength: 6 },
  )
  .map((plans) =>
    plans.reduce((sequences, [parent, shared, own]) => {
      const prefix = sequences[parent % sequences.length]?.tokens.slice(0, shared) ?? [];
      const tokens = [...prefix, ...own.map(([token]) => token)];
      const mask = tokens.map((_, i) => (i === 0 ? 0 : i === 1 ? 1 : own[i % own.length][1]));
      return sequences.concat({ tokens, mask });
    }, []),
  );

/** Two groups of two-turn episodes, which share the start of their prompts. */
async function play(policy) {
  const sampler = policy.sampler({ temperature: 0.8, forTraining: true });
  const episodes = Array.from({ length: 8 }, async (_, i) => {
    const random = randomStream(i % 7);
    const episode = { tokens: [], mask: [], logprobs: [] };
    for (const given of [Array.from({ length: 30 }, (_, t) => (t < 10 ? t : t + (i >> 2))), [50, 51, 52]]) {
      const { tokens, logprobs } = await sampler.sample({
        context: [...episode.tokens, ...given],
        maxTokens: 4,
        ignoreEnd: true,
        random,
      });
      episode.tokens.push(...given, ...tokens);
      episode.mask.push(...given.map(() => 0), ...tokens.map(() => 1));
      episode.logprobs.push(...logprobs);
    }
    return episode;
  });
  return Promise.all(episodes).finally(() => sampler.close());
}

/** Counts the rows that go through linear layers for want of a known result. */
function countComputedRows() {
  const spy = vi.spyOn(ops(), "linear");
  onTestFinished(() => spy.mockRestore());
  return () =>
    spy.mock.calls.splice(0).reduce((rows, [x, , options]) => rows + (options?.known ? 0 : x.shape[0]), 0);
}

const TRAINED = [
  ["llama3", {}],
  ["qwen2", { train: "all" }],
  ["qwen3", { train: "all" }],
  ["llama3", { lora: { targets: ["v_proj", "lm_head"], topLayers: 1 } }],
  ["qwen2", { lora: { targets: ["lm_head"] } }],
];

describe.each(BACKENDS)("on $name", ({ name, options }) => {
  beforeAll(() => useBackend(options));

  it.each(TRAINED)(
    "the tree's gradient is the sum of each sequence's alone: %s %j",
    async (model, training) => {
      const policy = nudge(await fixturePolicy(model, training));
      const property = fc.asyncProperty(trees, async (sequences) => {
        const alone = [];
        for (const [i, sequence] of sequences.entries()) alone.push(await gradientOf(policy, [sequence], i));
        const sum = alone[0].map((_, at) => alone.reduce((total, values) => total + values[at], 0));
        expect(relativeError(await gradientOf(policy, sequences), sum)).toBeLessThan(1e-4);
      });
      await fc.assert(property, { seed: 11, numRuns: name === "js" ? 2 : 5 });
    },
  );

  it.each(TRAINED)(
    "every trained weight's gradient agrees with a finite difference: %s %j",
    async (model, training) => {
      const policy = nudge(await fixturePolicy(model, training));
      const sequences = [{ tokens: [3, 3, 9, 3, 20], mask: [0, 1, 0, 1, 1] }];
      const { gradients } = await policy.gradient({
        sequences,
        loss: ({ logprobs }) => ({ loss: tf.sum(logprobs) }),
      });
      expect([...gradients.keys()].sort()).toEqual([...policy.trained.keys()].sort());
      for (const [key, gradient] of gradients) {
        const length = tf.norm(gradient).arraySync();
        const along = async (step) => {
          const weights = new Map([[key, tf.add(policy.trained.get(key), tf.mul(gradient, step / length))]]);
          return (await policy.score({ sequences, weights }))[0].reduce((a, b) => a + b);
        };
        expect(Math.abs(((await along(0.004)) - (await along(-0.004))) / 0.008 - length), key).toBeLessThan(
          0.01 * length + 0.002,
        );
      }
    },
  );

  it("leaks no tensor in 20 rounds of sampling, a gradient, and a loss that throws", async () => {
    const policy = await fixturePolicy();
    const counts = [];
    for (let round = 0; round < (name === "js" ? 2 : 20); round++) {
      const sequences = await play(policy);
      await gradientOf(policy, sequences);
      await expect(policy.gradient({ sequences, loss: () => JSON.parse("{") })).rejects.toThrow(SyntaxError);
      await policy.sampler({ temperature: 0 }).close();
      counts.push(tf.memory().numTensors);
    }
    expect(new Set(counts).size).toBe(1);
  });

  it("leaks no tensor when the embedding is trained too", async () => {
    const policy = await fixturePolicy("llama3", { train: "all" });
    const sequences = [{ tokens: [5, 6, 7], mask: [0, 1, 1] }];
    const { numTensors } = tf.memory();
    const { gradients } = await policy.gradient({
      sequences,
      loss: ({ logprobs }) => ({ loss: tf.sum(logprobs) }),
    });
    expect(gradients.has("model.embed_tokens.weight")).toBe(true);
    tf.dispose([...gradients.values()]);
    expect(tf.memory().numTensors).toBe(numTensors);
  });
});

describe.each(BACKENDS.filter(({ name }) => name !== "js"))("on $name, to the bit,", ({ options }) => {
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
      /needs 0\.\d+ GB, but the memory budget is 0.10 GB. Raise --max-memory/,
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
