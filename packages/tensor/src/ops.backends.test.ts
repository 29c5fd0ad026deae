import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { BACKENDS, relativeError } from "#test-support";
import { ops, useBackend } from "./backend.js";
import { ints, random, stored } from "./operands.test-util.js";
import { plainOps } from "./plain-ops.js";
import { tf } from "./tf.js";

const trained = (...shape) => tf.variable(random(...shape));
const size = (max) => fc.integer({ min: 1, max });
const check = (property) => fc.assert(property, { seed: 7, numRuns: 12 });

/** Gives a function from a set of ops to the same weight in their form, and the weight if it has a gradient. */
async function weightOf(kind, outputs, inputs) {
  if (kind === "trained") {
    const weight = trained(outputs, inputs);
    return [() => weight, [weight]];
  }
  const source = stored(kind, random(outputs, inputs).dataSync(), [outputs, inputs]);
  const [own, plain] = [await ops().freeze(source, "fp32"), await plainOps.freeze(source, "fp32")];
  return [(given) => (given === plainOps ? plain : own), []];
}

/** Holds an op's result and its gradients against those that autodiff derives from its plain definition. */
async function expectPlain(run, inputs) {
  const dOut = random(...run(plainOps).shape);
  const [own, plain] = [ops(), plainOps].map((given) => {
    if (inputs.length === 0) return [run(given)];
    const { value, grads } = tf.valueAndGrads(() => run(given))(inputs, dOut);
    return [value, ...grads];
  });
  for (const [i, expected] of plain.entries()) {
    expect(own[i].shape).toEqual(expected.shape);
    expect(relativeError(await own[i].data(), await expected.data(), 1)).toBeLessThan(1e-4);
  }
}

const kinds = fc.constantFrom("BF16", "F32", "trained");
const forest = fc
  .array(fc.nat(9), { minLength: 1, maxLength: 90, size: "max" })
  .map((jumps) => ints(jumps.length, (i) => Math.max(-1, i - 1 - (jumps[i] > 6 ? jumps[i] : 0))));

// The js backend is the plain definitions.
describe.each(BACKENDS.filter(({ name }) => name !== "js"))(
  "on $name, the op equals its plain definition on ragged shapes:",
  ({ options }) => {
    beforeAll(() => useBackend({ ...options, threads: 3 }));

    const linear = async (rows, outputs, inputs, kind, rank, biased, added) => {
      const [weight, weights] = await weightOf(kind, outputs, inputs);
      const x = random(rows, inputs);
      const lora = rank ? { down: trained(inputs, rank), up: trained(rank, outputs), scale: 0.7 } : undefined;
      const bias = biased ? trained(outputs) : undefined;
      const residual = added ? random(rows, outputs) : undefined;
      const sources = [x, ...weights, lora?.down, lora?.up, bias, residual].filter(Boolean);
      await expectPlain((given) => given.linear(x, weight(given), { bias, lora, residual }), sources);
    };

    it("linear", () =>
      check(
        fc.asyncProperty(
          size(40),
          size(130),
          size(70),
          kinds,
          fc.nat(20),
          fc.boolean(),
          fc.boolean(),
          linear,
        ),
      ));

    it.each(["BF16", "F32", "trained"])("linear over several blocks, with a %s weight", async (kind) => {
      await linear(9, 51, 1601, kind, 16, false, true);
      await linear(9, 1601, 51, kind, 0, true, false);
      await linear(1601, 19, 9, kind, 3, true, false);
    });

    it("embed", () =>
      check(
        fc.asyncProperty(size(50), size(40), kinds, async (vocabulary, width, kind) => {
          const [table, sources] = await weightOf(kind, vocabulary, width);
          await expectPlain(
            (given) =>
              given.embed(
                table(given),
                ints(20, (i) => (i * i) % vocabulary),
              ),
            sources,
          );
        }),
      ));

    it("the norms", () =>
      check(
        fc.asyncProperty(size(20), size(3), fc.integer({ min: 3, max: 70 }), async (rows, heads, width) => {
          const [x, whole, weight, bias] = [
            random(rows, heads * width),
            random(rows, width),
            trained(width),
            trained(width),
          ];
          await expectPlain((given) => given.rmsNorm(x, weight, 1e-5), [x, weight]);
          await expectPlain((given) => given.layerNorm(whole, weight, bias, 1e-5), [whole, weight, bias]);
        }),
      ));

    it("rotate", () =>
      check(
        fc.asyncProperty(size(20), size(4), size(35), async (rows, heads, half) => {
          const [x, angles] = [random(rows, heads * 2 * half), random(rows, 2 * half)];
          await expectPlain((given) => given.rotate(x, angles), [x]);
        }),
      ));

    it("splitHeads", () =>
      check(
        fc.asyncProperty(
          size(20),
          size(4),
          size(3),
          size(35),
          fc.boolean(),
          async (rows, heads, keyHeads, half, turns) => {
            const x = random(rows, (heads + 2 * keyHeads) * 2 * half);
            const layout = {
              heads,
              keyHeads,
              headSize: 2 * half,
              angles: turns ? random(rows, 2 * half) : undefined,
            };
            await expectPlain((given) => tf.concat(given.splitHeads(x, layout).reverse(), 1), [x]);
          },
        ),
      ));

    it.each(["BF16", "F32", "trained"])(
      "linear with adapters side by side, and a %s weight",
      async (kind) => {
        const [weight] = await weightOf(kind, 150, 70);
        const inBands = tf.tensor2d(
          Array.from({ length: 6 }, (_, k) =>
            Array.from({ length: 150 }, (_, j) => Number(k < 3 ? j < 50 : j >= 97)),
          ),
        );
        const [x, down, whole] = [random(37, 70), trained(70, 6), trained(6, 150)];
        const bands = Int32Array.of(0, 50, 97, 150);
        const run = (given) => {
          const up = tf.mul(whole, inBands);
          return given.linear(x, weight(given), { lora: { down, up, scale: 0.7, bands } });
        };
        await expectPlain(run, [x, down, whole]);
      },
    );

    it("attention", () =>
      check(
        fc.asyncProperty(
          forest,
          size(90),
          size(3),
          size(7),
          size(70),
          fc.record({ window: size(40), scale: fc.constantFrom(0.05, 0.3) }, { requiredKeys: [] }),
          async (parents, most, keyHeads, group, headSize, more) => {
            const slots = ints(Math.min(most, parents.length), (i) => parents.length - 1 - i).reverse();
            const query = random(slots.length, keyHeads * group * headSize);
            const [key, value] = [0, 1].map(() => random(parents.length, keyHeads * headSize));
            await expectPlain(
              (given) => given.attention(query, key, value, { headSize, slots, parents, ...more }),
              [query, key, value],
            );
          },
        ),
      ));

    it.each([1, 70])("attention through a window of %d, on long branches", async (window) => {
      const parents = ints(260, (i) => (i < 150 ? i - 1 : i < 152 ? 149 : i - 2));
      const [key, value] = [random(260, 8), random(260, 8)];
      for (const slots of [ints(260, (i) => i), Int32Array.of(258, 259)]) {
        const query = random(slots.length, 32);
        const options = { headSize: 8, slots, parents, window };
        await expectPlain((given) => given.attention(query, key, value, options), [query, key, value]);
      }
    });

    it.each(["swiglu", "geglu", "gelu"])("%s, far into its tails", async (name) => {
      for (const x of [tf.mul(random(37, 502), 30), random(37, 502)])
        await expectPlain((given) => given[name](x), [x]);
    });

    it("multiply", async () => {
      const [a, b, addend] = [random(37, 501), random(37, 501), random(37, 501)];
      await expectPlain((given) => given.multiply(a, b), [a, b]);
      await expectPlain((given) => given.multiply(a, 0.3), [a]);
      await expectPlain((given) => given.multiply(a, b, addend), [a, b, addend]);
      await expectPlain((given) => given.multiply(a, -2, addend), [a, addend]);
    });

    it("scoreTokens and draw", () =>
      check(
        fc.asyncProperty(
          size(12),
          fc.integer({ min: 2, max: 300 }),
          size(30),
          kinds,
          fc.boolean(),
          async (rows, vocabulary, width, kind, adapted) => {
            const [head, weights] = await weightOf(kind, vocabulary, width);
            const hidden = random(rows, width);
            const lora = adapted
              ? { down: trained(width, 2), up: trained(2, vocabulary), scale: 0.3 }
              : undefined;
            const scoring = { tokens: ints(rows, (i) => (i * 31) % vocabulary), temperature: 1.7, lora };
            await expectPlain(
              (given) => given.scoreTokens(hidden, head(given), scoring),
              [hidden, ...weights, lora?.down, lora?.up].filter(Boolean),
            );

            const drawing = {
              rows: ints(6, (i) => i % rows),
              uniforms: Float64Array.of(-1, 0.01, 0.3, 0.5, 0.8, 0.99),
              temperature: 1.7,
              lora,
            };
            const [own, plain] = await Promise.all(
              [ops(), plainOps].map((given) => given.draw(hidden, head(given), drawing)),
            );
            expect(own).toEqual(
              plain.map(({ token, logprob, entropy }) => ({
                token,
                logprob: expect.closeTo(logprob, 3),
                entropy: expect.closeTo(entropy, 3),
              })),
            );
          },
        ),
      ));

    it("scoreTokens where whole tiles are ruled out, and gives the other rows the bits that they have alone", async () => {
      const [head] = await weightOf("BF16", 300, 40);
      const [hidden, tokens] = [random(20, 40), ints(20, (i) => 100 + (i % 3))];
      const isAllowed = (row, token) => row === 19 || (token >= 100 && token < 103) || token === 250 + row;
      const offsets = tf.tensor2d(
        Array.from({ length: 20 }, (_, row) =>
          Array.from({ length: 300 }, (_, token) => (isAllowed(row, token) ? 0 : -1e9)),
        ),
      );
      const score = (given, more) =>
        given.scoreTokens(hidden, head(given), { tokens, temperature: 1.3, ...more });
      await expectPlain((given) => score(given, { offsets }), [hidden]);
      expect((await score(ops(), { offsets }).array())[19]).toEqual((await score(ops(), {}).array())[19]);
    });

    it("gatherRows and appendRows", async () => {
      const parts = [random(3, 5), random(1, 5), random(4, 5)];
      await expectPlain((given) => given.gatherRows(parts, Int32Array.of(7, 0, 1, 2, 3, 3, 4)), parts);
      const many = Array.from({ length: 30 }, (_, i) => random(1 + (i % 3), 5));
      await expectPlain(
        (given) => many.reduce((cache, rows) => given.appendRows(cache, rows), undefined),
        [],
      );
    });
  },
);

describe.each(BACKENDS)("on $name", ({ options }) => {
  beforeAll(() => useBackend(options));
  const identity = (width) => tf.eye(width);

  it("tempers logits [2, 1, 0] at 0.5 to 0.867, in the sampler and in the trainer", async () => {
    const logits = tf.tensor2d([[2, 1, 0]]);
    const [drawn] = await ops().draw(logits, identity(3), {
      rows: Int32Array.of(0),
      uniforms: Float64Array.of(0.5),
      temperature: 0.5,
    });
    const [[scored]] = await ops()
      .scoreTokens(logits, identity(3), { tokens: Int32Array.of(0), temperature: 0.5 })
      .array();
    expect(Math.exp(drawn.logprob)).toBeCloseTo(0.867, 3);
    expect(Math.exp(scored - drawn.logprob)).toBe(1);
  });

  it("narrows [0.5, 0.3, 0.2] to [0, 0.6, 0.4] by offsets, in the sampler, the trainer and the gradient", async () => {
    const logits = tf.log([[0.5, 0.3, 0.2]]);
    const narrowed = { temperature: 1, offsets: tf.tensor2d([[-1e9, 0, 0]]) };
    const drawing = { ...narrowed, rows: new Int32Array(3), uniforms: Float64Array.of(-1, 0.01, 0.7) };
    const draws = await ops().draw(logits, identity(3), drawing);
    expect(draws.map(({ token }) => token)).toEqual([1, 1, 2]);
    expect(Math.exp(draws[0].logprob)).toBeCloseTo(0.6, 5);
    expect(draws[0].entropy).toBeCloseTo(0.67301, 4);
    const score = (x) => ops().scoreTokens(x, identity(3), { ...narrowed, tokens: Int32Array.of(1) });
    expect((await score(logits).data())[0]).toBe(draws[0].logprob);
    const gradient = await tf
      .grad((x) => tf.sum(tf.mul(score(x), [[1, 0]])))(logits)
      .data();
    expect(Array.from(gradient, (value) => Math.round(value * 1e4) + 0)).toEqual([0, 4000, -4000]);
  });

  it("draws [0.1, 0.9] by the numbers it is given, and by nothing else", async () => {
    const uniforms = Float64Array.from({ length: 10_000 }, (_, i) => (i + 0.5) / 10_000);
    const draws = await ops().draw(tf.log([[0.1, 0.9]]), identity(2), {
      rows: new Int32Array(10_000),
      uniforms,
      temperature: 1,
    });
    expect(draws.map(({ token }) => token)).toEqual([...Array(1000).fill(0), ...Array(9000).fill(1)]);
  });

  it("has gradients that agree with finite differences when ids repeat", async () => {
    const tokens = Int32Array.of(1, 1, 4, 0, 4, 1);
    const loss = (table) =>
      tf.sum(
        ops().scoreTokens(ops().embed(table, tokens), table, { tokens: tokens.toReversed(), temperature: 2 }),
      );
    const values = random(5, 4).dataSync();
    const nudged = (at, by) =>
      loss(
        tf.tensor2d(
          values.map((value, i) => (i === at ? value + by : value)),
          [5, 4],
        ),
      ).array();
    const differences = [];
    for (const at of values.keys())
      differences.push(((await nudged(at, 0.01)) - (await nudged(at, -0.01))) / 0.02);
    const gradient = tf.grad(loss)(tf.tensor2d(values, [5, 4]));
    expect(relativeError(await gradient.data(), differences)).toBeLessThan(1e-3);
  });
});
