import { beforeAll, describe, expect, it } from "vitest";
import { NATIVE, relativeError } from "#test-support";
import { ops, useBackend } from "../backend.js";
import { ints, random, stored } from "../operands.test-util.js";
import { tf } from "../tf.js";

describe.each(NATIVE)("on $name, an op", ({ options }) => {
  beforeAll(() => useBackend(options));

  // The products cut 2,144 inputs into several blocks.
  it.each([
    [800, {}],
    [800, { window: 7 }],
    [2144, {}],
  ])(
    "gives a row the same bits whatever the threads and the other rows, with %i inputs and %j",
    async (inputs, more) => {
      const parents = ints(100, (i) => (i % 10 === 9 ? i - 5 : i - 1));
      const [x, key, value] = [random(100, inputs), random(100, 40), random(100, 40)];
      const weight = await ops().freeze(
        stored("BF16", random(120, inputs).dataSync(), [120, inputs]),
        "bf16",
      );
      const run = (slots) => {
        const query = ops().linear(ops().gatherRows([x], slots), weight);
        return ops()
          .attention(query, key, value, { headSize: 20, slots, parents, ...more })
          .arraySync();
      };
      const together = run(ints(100, (i) => i));
      for (const threads of [1, 3]) {
        await useBackend({ ...options, threads });
        expect(run(Int32Array.of(97))).toEqual([together[97]]);
        expect(run(Int32Array.of(4, 59, 60))).toEqual([together[4], together[59], together[60]]);
      }
    },
  );

  // The matrix unit takes whole steps of 32 inputs, and 1,120 make two unequal blocks of them.
  it.each([801, 1120])(
    "in bf16 rounds %i inputs only where the processor has the dot product",
    async (inputs) => {
      const { hasBf16Dot } = await useBackend(options);
      const source = stored("BF16", random(1101, inputs).dataSync(), [1101, inputs]);
      const [x, dOut] = [random(19, inputs), random(19, 1101)];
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
    },
  );
});
