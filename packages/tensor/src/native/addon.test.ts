import { expect, it } from "vitest";
import { kernelCalls, spoiltCalls } from "../../checks/kernel-calls.mjs";
import { addon } from "./addon.js";

it("has a check call for every kernel", () => {
  const called = Array.from(kernelCalls(4), ([name]) => name);
  const others = ["configure", "finish", "prepareBuffer", "faultIn", "instructionSets"];
  expect(new Set([...called, ...others])).toEqual(new Set(Object.keys(addon())));
});

it("survives any one spoilt argument, and names the function when it refuses", () => {
  let refused = 0;
  for (const [name, ...args] of spoiltCalls(3)) {
    try {
      addon()[name](...args);
      addon().finish();
    } catch (error) {
      expect(error.message).toMatch(new RegExp(`^${name}: `));
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(2000);
});

it.each([
  ["a slot past the keys", [2], [-1, 0], /indices from 0 to 1/],
  ["a parent after its child", [1], [1, -1], /parent must come before its child/],
  ["a token that is its own parent", [1], [-1, 1], /parent must come before its child/],
])("refuses %s", (_, slots, parents, message) => {
  const [one, two] = [new Float32Array(1), new Float32Array(2)];
  expect(() =>
    addon().attend(1, 2, 1, 1, 1, 2, 1, Int32Array.from(slots), Int32Array.from(parents), one, two, two, one),
  ).toThrow(message);
});
