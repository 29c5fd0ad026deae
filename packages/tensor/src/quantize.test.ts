import { beforeAll, describe, expect, it } from "vitest";
import { NATIVE, relativeError } from "#test-support";
import { ops, useBackend } from "./backend.js";
import { ints, random, stored } from "./operands.test-util.js";
import { plainOps } from "./plain-ops.js";
import { BLOCK, hadamardTransform, nearestInteger, quantizedFrom, quantizeRows } from "./quantize.js";
import { quantize } from "./quantize-stored.js";
import { readValues } from "./safetensors/stored-tensor.js";
import { tf } from "./tf.js";

const FORMATS = ["int8", "int4"];

async function bytesOf(tensor) {
  const chunks = [];
  for await (const chunk of tensor.chunks()) chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks);
}

/** A product's input as the integer kernels see it: each block rounded to 255 steps, for int8 after its transform. */
function rounded(x, format) {
  const [rows, inputs] = x.shape;
  const padded = tf.pad(x, [
    [0, 0],
    [0, -inputs & 63],
  ]);
  const values = padded.dataSync().slice();
  for (let at = 0; at < values.length; at += BLOCK[format]) {
    const block = values.subarray(at, at + BLOCK[format]);
    if (format === "int8") hadamardTransform(block);
    const peak = Math.max(1e-30, ...block.map(Math.abs));
    block.set(
      block.map((value) => (nearestInteger(Math.fround(value * Math.fround(127 / peak))) * peak) / 127),
    );
    if (format === "int8") hadamardTransform(block);
    if (format === "int8") block.set(block.map((value) => value / 64));
  }
  return tf.tensor2d(values, [rows, padded.shape[1]]);
}

it("transforms [1, 2, 3, 4] to [10, -2, -4, 0]", () => {
  const values = Float32Array.of(1, 2, 3, 4);
  hadamardTransform(values);
  expect([...values]).toEqual([10, -2, -4, 0]);
});

it.each([
  ["int8", 17, 0.0058],
  ["int4", 9, 0.078],
])("keeps 64 %s weights in %d words, and loses less than %f of them", async (format, words, most) => {
  const source = stored("F32", random(50, 640).dataSync(), [50, 640]);
  const quantized = quantize(source, format);
  expect(quantized.words.shape).toEqual([50, 10 * words]);
  const [own, exact] = [await readValues(quantized), await readValues(source)];
  expect(Math.hypot(...own.map((value, i) => value - exact[i])) / Math.hypot(...exact)).toBeLessThan(most);
});

it("gives the same words in every release", async () => {
  const weights = Float32Array.from({ length: 70 }, (_, i) => (((i * i) % 23) - 11) / 64);
  const hex = (format) => Buffer.from(quantizeRows(format, weights, 70)).toString("hex");
  expect(FORMATS.map(hex)).toMatchInlineSnapshot(`
    [
      "7cefbdb9fc7b947489878d80934f7c9f97dd8080873e7880708061617f9f8080be809f618db68f617f9f8080bb806161619fbe805c618080be80619f9f61be8080809f9f49878db8fb9dbac163a422c8fb9dbac163a422c8fb9dbac163a422c8fb9dbac163a422c8fb9dbac163a422c8fb9dbac163a422c8fb9dbac163a422c8fb9dbac163a422c8",
      "ae3aa93a905032365c91ea11ae19d5632305090e216ad11ca612e0905032365c91ea11aeba3a0080818c868281808888888888888888888888888888888888888888888888888888",
    ]
  `);
});

describe.each(NATIVE.flatMap((set) => FORMATS.map((format) => ({ ...set, format }))))(
  "$format on $name",
  ({ options, format }) => {
    beforeAll(() => useBackend({ ...options, threads: 3 }));
    const frozen = (values, shape, precision = "fp32") =>
      ops().freeze(quantize(stored("F32", values, shape), format), precision);

    it.each(["F32", "BF16"])(
      "has the plain definition's words, from %s, with zeros, outliers and a ragged edge",
      async (dtype) => {
        const values = random(37, 172)
          .dataSync()
          .map((value, i) => (i < 200 ? 0 : value * (i % 301 === 0 ? 1e4 : i < 400 ? 1e-36 : 0.02)));
        const source = stored(dtype, values, [37, 172]);
        const plain = quantizeRows(format, await readValues(source), 172);
        expect((await bytesOf(quantize(source, format).words)).equals(plain)).toBe(true);
      },
    );

    it.each([
      [1, 5, 64],
      [9, 101, 172],
      [37, 50, 2200],
      [3, 1100, 31],
    ])(
      "multiplies %d rows by %d by %d as the widened weight does, both ways",
      async (rows, outputs, inputs) => {
        const quantized = quantize(
          stored("BF16", random(outputs, inputs).dataSync(), [outputs, inputs]),
          format,
        );
        const [own, plain] = [
          await ops().freeze(quantized, "fp32"),
          await plainOps.freeze(quantized, "fp32"),
        ];
        const [x, dOut, tokens] = [
          random(rows, inputs),
          random(rows, outputs),
          ints(7, (i) => (i * 19) % outputs),
        ];
        const { value, grad } = tf.valueAndGrad((input) => ops().linear(input, own))(x, dOut);

        // Rounding spreads over a group's padding too, so the oracle multiplies whole groups.
        const wide = rounded(x, format);
        const whole = await plainOps.freeze(quantizedFrom(quantized.words, format, wide.shape[1]), "fp32");
        expect(relativeError(value.dataSync(), plainOps.linear(wide, whole).dataSync())).toBeLessThan(1e-5);
        expect(relativeError(value.dataSync(), plainOps.linear(x, plain).dataSync())).toBeLessThan(0.05);
        const dPlain = tf.grad((input) => plainOps.linear(input, plain))(x, dOut);
        expect(relativeError(grad.dataSync(), dPlain.dataSync())).toBeLessThan(1e-5);
        expect(ops().embed(own, tokens).arraySync()).toEqual(plainOps.embed(plain, tokens).arraySync());

        const fast = await ops().freeze(quantized, "bf16");
        const dFast = tf.grad((input) => ops().linear(input, fast))(x, dOut);
        expect(relativeError(dFast.dataSync(), dPlain.dataSync())).toBeLessThan(0.015);
      },
    );

    it("neither saturates nor overflows where every integer is at its largest", async () => {
      // The transform turns one value into 64 equal ones.
      const full = (value) =>
        Float32Array.from({ length: 64 }, (_, k) => (format === "int4" || k === 0 ? value : 0));
      for (const [weight, input] of [
        [1, 3000],
        [-1, 3000],
        [1, -3e30],
      ]) {
        const [result] = ops()
          .linear(tf.tensor2d(full(input), [1, 64]), await frozen(full(weight), [1, 64]))
          .dataSync();
        expect(result / (weight * input * (format === "int4" ? 64 : 1))).toBeCloseTo(1, 1);
      }
    });

    it("lets a number that is not finite show, in its own row alone", async () => {
      const x = tf.tensor2d([
        [1, Number.NaN],
        [Infinity, 1],
        [0, 0],
        [1, 1],
      ]);
      const result = ops()
        .linear(x, await frozen(Float32Array.of(1, 1, Number.NaN, 1), [2, 2]))
        .arraySync();
      expect(result.map((row) => row.map(Number.isFinite))).toEqual([
        [false, false],
        [false, false],
        [true, false],
        [true, false],
      ]);
    });

    it("gives a row the same bits whatever the threads and the other rows", async () => {
      const [x, weight] = [
        random(100, 2300),
        await frozen(random(120, 2300).dataSync(), [120, 2300], "bf16"),
      ];
      const lora = { down: random(2300, 5), up: random(5, 120), scale: 2 };
      const dOut = random(100, 120);
      const bothWays = (rows) => {
        const operands = [x, dOut].map((tensor) => ops().gatherRows([tensor], rows));
        const { value, grad } = tf.valueAndGrad((input) => ops().linear(input, weight, { lora }))(
          ...operands,
        );
        return tf.concat([value, grad], 1).arraySync();
      };
      const together = bothWays(ints(100, (i) => i));
      await useBackend({ ...options, threads: 1 });
      expect(bothWays(Int32Array.of(97, 4))).toEqual([together[97], together[4]]);
    });
  },
);
