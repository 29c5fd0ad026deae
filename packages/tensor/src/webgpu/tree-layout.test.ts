import { expect, it } from "vitest";
import { treeLayout } from "./tree-layout.js";

it("lays keys out depth first, and sorts the queries by their places", () => {
  const [rows, ends, queryRows, queryPlaces, tileEnds, depths] = [
    [0, 1, 3, 2, 4],
    [4, 3, 3, 4, 5],
    [1, 0],
    [2, 3],
    [5],
    [0, 1, 2, 1, 0],
  ];
  expect([...treeLayout(Int32Array.of(2, 3), Int32Array.of(-1, 0, 0, 1, -1))]).toEqual([
    ...rows,
    ...ends,
    ...queryRows,
    ...queryPlaces,
    ...tileEnds,
    ...depths,
  ]);
});

it("refuses a slot outside the keys, and a parent that does not come first", () => {
  expect(() => treeLayout(Int32Array.of(2), Int32Array.of(-1, 0))).toThrow(/Slot 2 is outside/);
  expect(() => treeLayout(Int32Array.of(0), Int32Array.of(1, -1))).toThrow(/Key 0 cannot have the parent 1/);
});
