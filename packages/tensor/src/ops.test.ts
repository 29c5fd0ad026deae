import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { BACKENDS, NATIVE, relativeError } from "#test-support";
import { ops, useBackend } from "./backend.js";
import { plainOps } from "./plain-ops.js";
import { tf } from "./tf.js";

let seed = 0;
const random = (...shape) => tf.randomNormal(shape, 0, 1, "float32", ++seed);
const trained = (...shape) => tf.variable(random(...shape));
const size = (max) => fc.integer({ min: 1, max });
const ints = (length, value) => Int32Array.from({ length }, (_, i) => value(i));
const check = (property) => fc.assert(property, { seed: 7, numRuns: 12 });

function stored(dtype, values, shape) {
  const words = new Uint32Array(values.buffer, values.byteOffset, values.length);
  const bytes = new Uint8Array(
    (dtype === "BF16" ? Uint16Array.from(words, (bits) => bits >>> 16) : words.slice()).buffer,
  );
  const rowBytes = bytes.length / shape[0];
  return {
    dtype,
    shape,
    async *chunks() {
      for (let at = 0; at < bytes.length; at += 7 * rowBytes) yield bytes.subarray(at, at + 7 * rowBytes);
    },
  };
}

/** Gives a function from a set of ops to the same weight in their form, and the weight if it has a gradient. */
async function weightOf(kind, outputs, inputs) {
  if (kind === "trained") {
    const weight = trained(outputs, inputs);
    return [() => weight, [weight]];
  }
  const source = stored(kind, random(outputs, inputs).dataSync(), [outputs, inputs]);
  const [native, plain] = [await ops().freeze(source, "fp32"), await plainOps.freeze(source, "fp32")];
  return [(given) => (given === plainOps ? plain : native), []];
}

/** Holds an op's result and its gradients against those that autodiff derives from its plain definition. */
function expectPlain(run, inputs) {
  const dOut = random(...run(plainOps).shape);
  const [native, plain] = [ops(), plainOps].map((given) => {
    if (inputs.length === 0) return [run(given)];
    const { value, grads } = tf.valueAndGrads(() => run(given))(inputs, dOut);
    return [value, ...grads];
  });
  for (const [i, expected] of plain.entries()) {
    expect(native[i].shape).toEqual(expected.shape);
    expect(relativeError(native[i].dataSync(), expected.dataSync(), 1)).toBeLessThan(1e-4);
  }
}

const kinds = fc.constantFrom("BF16", "F32", "trained");
const forest = fc
  .array(fc.nat(9), { minLength: 1, maxLength: 90, size: "max" })
  .map((jumps) => ints(jumps.length, (i) => Math.max(-1, i - 1 - (jumps[i] > 6 ? jumps[i] : 0))));

describe.each(NATIVE)(
  "on $name, the native op equals its plain definition on ragged shapes:",
  ({ options }) => {
    beforeAll(() => useBackend(options));

    const linear = async (rows, outputs, inputs, kind, rank, biased, added) => {
      const [weight, weights] = await weightOf(kind, outputs, inputs);
      const x = random(rows, inputs);
      const lora = rank ? { down: trained(inputs, rank), up: trained(rank, outputs), scale: 0.7 } : undefined;
      const bias = biased ? trained(outputs) : undefined;
      const residual = added ? random(rows, outputs) : undefined;
      const sources = [x, ...weights, lora?.down, lora?.up, bias, residual].filter(Boolean);
      expectPlain((given) => given.linear(x, weight(given), { bias, lora, residual }), sources);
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
          expectPlain(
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
        fc.property(size(20), size(3), fc.integer({ min: 3, max: 70 }), (rows, heads, width) => {
          const [x, whole, weight, bias] = [
            random(rows, heads * width),
            random(rows, width),
            trained(width),
            trained(width),
          ];
          expectPlain((given) => given.rmsNorm(x, weight, 1e-5), [x, weight]);
          expectPlain((given) => given.layerNorm(whole, weight, bias, 1e-5), [whole, weight, bias]);
        }),
      ));

    it("rotate", () =>
      check(
        fc.property(size(20), size(4), size(35), (rows, heads, half) => {
          const [x, angles] = [random(rows, heads * 2 * half), random(rows, 2 * half)];
          expectPlain((given) => given.rotate(x, angles), [x]);
        }),
      ));

    it("attention", () =>
      check(
        fc.property(
          forest,
          size(90),
          size(3),
          size(7),
          size(70),
          (parents, most, keyHeads, group, headSize) => {
            const slots = ints(Math.min(most, parents.length), (i) => parents.length - 1 - i).reverse();
            const query = random(slots.length, keyHeads * group * headSize);
            const [key, value] = [0, 1].map(() => random(parents.length, keyHeads * headSize));
            expectPlain(
              (given) => given.attention(query, key, value, { headSize, slots, parents }),
              [query, key, value],
            );
          },
        ),
      ));

    it("swiglu and gelu, far into their tails", () => {
      const [x, up] = [tf.mul(random(37, 501), 30), random(37, 501)];
      expectPlain((given) => given.swiglu(x, up), [x, up]);
      expectPlain((given) => given.swiglu(up, up), [up]);
      expectPlain((given) => given.gelu(x), [x]);
      expectPlain((given) => given.gelu(up), [up]);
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
            expectPlain(
              (given) => given.scoreTokens(hidden, head(given), scoring),
              [hidden, ...weights, lora?.down, lora?.up].filter(Boolean),
            );

            const drawing = {
              rows: ints(6, (i) => i % rows),
              uniforms: Float64Array.of(-1, 0.01, 0.3, 0.5, 0.8, 0.99),
              temperature: 1.7,
              lora,
            };
            const [native, plain] = await Promise.all(
              [ops(), plainOps].map((given) => given.draw(hidden, head(given), drawing)),
            );
            expect(native).toEqual(
              plain.map(({ token, logprob, entropy }) => ({
                token,
                logprob: expect.closeTo(logprob, 3),
                entropy: expect.closeTo(entropy, 3),
              })),
            );
          },
        ),
      ));

    it("gatherRows and appendRows", () => {
      const parts = [random(3, 5), random(1, 5), random(4, 5)];
      expectPlain((given) => given.gatherRows(parts, Int32Array.of(7, 0, 1, 2, 3, 3, 4)), parts);
      const many = Array.from({ length: 30 }, (_, i) => random(1 + (i % 3), 5));
      expectPlain((given) => many.reduce((cache, rows) => given.appendRows(cache, rows), undefined), []);
    });

    it("and gives a row the same bits whatever the threads and the other rows", async () => {
      const parents = ints(100, (i) => (i % 10 === 9 ? i - 5 : i - 1));
      const [x, key, value] = [random(100, 800), random(100, 40), random(100, 40)];
      const weight = await ops().freeze(stored("BF16", random(120, 800).dataSync(), [120, 800]), "bf16");
      const run = (slots) => {
        const query = ops().linear(ops().gatherRows([x], slots), weight);
        return ops().attention(query, key, value, { headSize: 20, slots, parents }).arraySync();
      };
      const together = run(ints(100, (i) => i));
      for (const threads of [1, 3]) {
        await useBackend({ ...options, threads });
        expect(run(Int32Array.of(97))).toEqual([together[97]]);
        expect(run(Int32Array.of(4, 59, 60))).toEqual([together[4], together[59], together[60]]);
      }
    });

    it("and in bf16 rounds only where the processor has the dot product", async () => {
      const { hasBf16Dot } = await useBackend(options);
      const source = stored("BF16", random(75, 801).dataSync(), [75, 801]);
      const [x, dOut] = [random(19, 801), random(19, 75)];
      const results = [];
      for (const precision of ["fp32", "bf16"]) {
        const weight = await ops().freeze(source, precision);
        results.push(tf.valueAndGrad((input) => ops().linear(input, weight))(x, dOut));
      }
      for (const part of ["value", "grad"]) {
        const error = relativeError(results[1][part].dataSync(), results[0][part].dataSync());
        expect(error).toBeLessThan(4e-3);
        expect(error > 0).toBe(hasBf16Dot);
      }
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
    const [[scored]] = ops()
      .scoreTokens(logits, identity(3), { tokens: Int32Array.of(0), temperature: 0.5 })
      .arraySync();
    expect(Math.exp(drawn.logprob)).toBeCloseTo(0.867, 3);
    expect(Math.exp(scored - drawn.logprob)).toBe(1);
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

  it("has gradients that agree with finite differences when ids repeat", () => {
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
      ).arraySync();
    const differences = values.map((_, at) => (nudged(at, 0.01) - nudged(at, -0.01)) / 0.02);
    expect(
      relativeError(
        tf
          .grad(loss)(tf.tensor2d(values, [5, 4]))
          .dataSync(),
        differences,
      ),
    ).toBeLessThan(1e-3);
  });
});
