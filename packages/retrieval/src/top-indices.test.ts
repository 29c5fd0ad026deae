import fc from "fast-check";
import { expect, test } from "vitest";
import { topIndices } from "./top-indices.js";

test("equals the start of a stable sort", () => {
  const manyTies = fc.array(fc.integer({ min: -3, max: 8 }), { size: "medium" });
  fc.assert(
    fc.property(manyTies, fc.nat(20), (scores, k) => {
      const sorted = [...scores.entries()].sort(([, a], [, b]) => b - a).map(([place]) => place);
      expect(topIndices(Float64Array.from(scores), k)).toEqual(sorted.slice(0, k));
    }),
    { seed: 1, numRuns: 500 },
  );
});
