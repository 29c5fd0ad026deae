import fc from "fast-check";
import { expect, it } from "vitest";
import { branches, evenRanges, pairwiseSum } from "./pairwise-sum.js";

const bracket = (left, right) => `(${left} + ${right})`;
const single = ([start, end]) => (end - start === 1 ? Promise.resolve(String(start)) : undefined);

it("follows one tree", async () => {
  expect(await pairwiseSum([0, 5], single, bracket)).toBe("(((0 + 1) + 2) + (3 + 4))");
  expect(branches([0, 5], (term) => term >= 2).map(String)).toEqual(["0,2", "2,3", "3,5"]);
});

it("adds in the same order whoever owns which term", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.nat(2), { minLength: 1, maxLength: 20 }), async (owners) => {
      const whole = [0, owners.length];
      const parts = branches(whole, (term) => owners[term]);
      const sums = new Map(parts.map((part) => [String(part), pairwiseSum(part, single, bracket)]));
      expect(parts.every((part) => new Set(owners.slice(...part)).size === 1)).toBe(true);
      expect(await pairwiseSum(whole, (part) => sums.get(String(part)), bracket)).toBe(
        await pairwiseSum(whole, single, bracket),
      );
    }),
    { seed: 1 },
  ));

it("cuts evenly, and makes no empty part", () => {
  expect(evenRanges(8, 3).map(String)).toEqual(["0,2", "2,5", "5,8"]);
  expect([evenRanges(2, 5).map(String), evenRanges(0, 5)]).toEqual([["0,1", "1,2"], []]);
});
