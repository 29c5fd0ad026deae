import { tf, useBackend } from "@proj/tensor";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { BACKENDS, relativeError } from "#test-support";
import { gradientOf, play, TRAINED } from "./episodes.test-util.js";
import { fixturePolicy, nudge } from "./fixture-policy.test-util.js";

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

describe.each(BACKENDS)("on $name", ({ options, slow }) => {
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
      await fc.assert(property, { seed: 11, numRuns: slow ? 2 : 5 });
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
        const length = Math.hypot(...(await gradient.data()));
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

  it("leaks no tensor in rounds of sampling, a gradient, and a loss that throws", async () => {
    const policy = await fixturePolicy();
    const counts = [];
    for (let round = 0; round < (slow ? 2 : 20); round++) {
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
