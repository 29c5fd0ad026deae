import fc from "fast-check";
import { expect, test } from "vitest";
import { forEachPosting, PostingList } from "./posting-list.js";

test("gives back what was appended, across every byte boundary", () => {
  const numbers = fc.oneof(fc.constantFrom(0, 127, 128, 16_383, 16_384, 2 ** 21, 2 ** 28), fc.nat());
  const postings = fc.uniqueArray(fc.tuple(numbers, numbers), {
    selector: ([passage]) => passage,
    size: "medium",
  });
  fc.assert(
    fc.property(postings, (unordered) => {
      const written = unordered.toSorted(([a], [b]) => a - b);
      const list = new PostingList();
      for (const [passage, count] of written) list.append(passage, count);
      const read: number[][] = [];
      forEachPosting(list, (passage, count) => {
        read.push([passage, count]);
      });
      expect(read).toEqual(written);
      expect(list.length).toBe(written.length);
    }),
    { seed: 1 },
  );
});
