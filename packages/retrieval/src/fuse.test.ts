import { expect, test } from "vitest";
import { fuse } from "./fuse.js";

const ranking = (...pairs) => pairs.map(([place, score]) => ({ place, score }));

test("takes the mean of scores scaled to run from 0 to 1", () => {
  // The first scales to 1, 0.5, 0 and the second to 1, 0.75, 0.
  const rankings = [ranking([0, 10], [1, 6], [2, 2]), ranking([3, 0.75], [1, 0.625], [0, 0.25])];
  expect(fuse(rankings, 3)).toEqual(ranking([1, 0.625], [0, 0.5], [3, 0.5]));
});

test("a ranking that matched nothing has no say", () => {
  const rankings = [ranking([0, 0], [1, 0], [2, 0]), ranking([2, 1], [1, 0.5], [0, 0]), []];
  expect(fuse(rankings, 5).map(({ place }) => place)).toEqual([2, 1, 0]);
});
