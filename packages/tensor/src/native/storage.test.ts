import fc from "fast-check";
import { expect, it } from "vitest";
import { relativeError } from "#test-support";
import { ops, useBackend } from "../backend.js";
import { random } from "../operands.test-util.js";
import { tf } from "../tf.js";
import { Arena } from "./arena.js";

it("never hands out overlapping blocks, and is whole again when all are back", () => {
  const arena = new Arena();
  const first = arena.allocate(1);
  arena.release(first);
  const moves = fc.array(fc.record({ bytes: fc.nat(5000), release: fc.option(fc.nat(), { freq: 2 }) }), {
    maxLength: 80,
    size: "max",
  });
  const property = fc.property(moves, (steps) => {
    const live = [];
    for (const { bytes, release } of steps) {
      const block = arena.allocate(bytes);
      expect(block.end - block.start).toBeGreaterThanOrEqual(bytes);
      expect(live.filter(({ start, end }) => start < block.end && block.start < end)).toEqual([]);
      live.push(block);
      if (release !== null) arena.release(live.splice(release % live.length, 1)[0]);
    }
    for (const block of live) arena.release(block);
    expect(first.slab.free).toEqual([first.slab.whole]);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

it("lets no view of a block outlive its tensor", () => {
  const double = (value) => tf.add(tf.fill([2, 2], value), tf.fill([2, 2], value));
  const result = double(1);
  const [read, sliced] = [result.dataSync(), tf.slice(result, [0, 0], [1, 2])];
  result.dispose();
  expect(double(5).arraySync()[0]).toEqual([10, 10]);
  expect([...read, ...sliced.dataSync()]).toEqual([2, 2, 2, 2, 2, 2]);
  expect(() => ops().gelu(result)).toThrow(/disposed/);
});

it("gives one thread's results while kernels are queued, blocks are reused and the caller's array changes", async () => {
  const [start, weight, gain] = [random(200, 256).dataSync(), random(256, 256), random(256)];
  async function longChain(threads) {
    await useBackend({ backend: "native", threads });
    const values = start.slice();
    let x = tf.tensor2d(values, [200, 256]);
    for (let i = 0; i < 150; i++) {
      const next = tf.tidy(() => ops().rmsNorm(tf.add(ops().linear(x, weight), x), gain, 1e-6));
      values.fill(0);
      x.dispose();
      x = i % 70 === 69 ? tf.neg(next) : next;
    }
    return x.dataSync();
  }
  const alone = await longChain(1);
  expect(alone.every((value) => Math.abs(value) > 0)).toBe(true);
  for (const threads of [2, 3]) expect(relativeError(await longChain(threads), alone)).toBe(0);
});

it("leaks nothing when an op is given the wrong shapes", () => {
  const [x, weight] = [tf.ones([2, 3]), tf.ones([4, 5])];
  const { numTensors } = tf.memory();
  expect(() => ops().linear(x, weight)).toThrow(/must be an array of 12 values, not 20/);
  expect(() => ops().embed(weight, Int32Array.of(4))).toThrow(/indices from 0 to 3/);
  expect(tf.memory().numTensors).toBe(numTensors);
});
