import { expect, test } from "vitest";
import { CURRICULA, scheduleCurriculum } from "./curriculum.js";

const tasks = (letter, length) => Array.from({ length }, (_, i) => `${letter}${i}`);
const sources = { locomo: tasks("a", 152), longmemeval: tasks("c", 60) };
const schedule = (curriculum, length, seed) => scheduleCurriculum({ curriculum, sources, length, seed });
const letters = (order) => order.map(([letter]) => letter).join("");

test.each([
  ["A", sources.locomo],
  ["B", Object.values(sources).flat()],
  ["C", sources.longmemeval],
])("draws each question of %s once in each epoch", (name, wanted) => {
  const order = schedule(CURRICULA[name], 2 * wanted.length);
  expect(order.slice(0, wanted.length).sort()).toEqual(wanted.toSorted());
  expect(order.slice(wanted.length).sort()).toEqual(wanted.toSorted());
});

test("interleaves by weight, and runs stages by their shares", () => {
  const mix = { sources: { locomo: { weight: 1 }, longmemeval: { weight: 3 } }, share: 2 };
  expect(letters(schedule({ stages: [CURRICULA.A, mix] }, 12))).toBe("aaaacacccacc");
});

test("draws a smaller count from within a larger, by the seed", () => {
  const used = (count, seed) => [...new Set(schedule({ sources: { locomo: { count } } }, 200, seed))].sort();
  expect(used(30, 1)).toHaveLength(30);
  expect(used(60, 1)).toEqual(expect.arrayContaining(used(30, 1)));
  expect(used(30, 2)).not.toEqual(used(30, 1));
});

test("takes keys in any letter case, and numbers in quotes", () => {
  expect(schedule({ Stages: [{ Sources: { LoCoMo: { Count: "30" } } }] }, 40)).toEqual(
    schedule({ sources: { locomo: { count: 30 } } }, 40),
  );
});

test.each([
  [{ sources: { mine: {} } }, 'of "mine", and the data has only locomo, longmemeval'],
  [{ sources: { locomo: { weight: 1 }, longmemeval: {} } }, "a weight to every source"],
  [{ stages: [{ sources: { locomo: { count: 0 } } }] }, 'faulty at "stages.0.sources.locomo.count"'],
  [null, "Write it like"],
])("refuses %j", (curriculum, fault) => {
  expect(() => schedule(curriculum, 4)).toThrow(fault);
});
