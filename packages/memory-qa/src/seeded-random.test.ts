import fc from "fast-check";
import { expect, test } from "vitest";
import { SeededRandom } from "./seeded-random.js";

test("samples as if it drew each item from a list of those that are left", () => {
  fc.assert(
    fc.property(fc.nat(), fc.nat(300), fc.nat(300), (seed, count, others) => {
      const items = Array.from({ length: count + others }, (_, place) => place);
      const [plain, left] = [new SeededRandom(seed), [...items]];
      const expected = Array.from({ length: count }, () => left.splice(plain.below(left.length), 1)[0]);
      expect(new SeededRandom(seed).sample(items, count)).toEqual(expected);
      expect(new SeededRandom(seed).shuffle(items).slice(0, count)).toEqual(expected);
    }),
    { seed: 1, numRuns: 30 },
  );
});
