import { holdsAnswer } from "@proj/datasets";
import { expect, it } from "vitest";
import { sampleTowns } from "./sample-towns.js";

const { passages, train, validation, test } = sampleTowns();

it("holds each answer in the question's last gold passage", () => {
  const texts = new Map(passages.map(({ id, text }) => [id, text]));
  const all = [...train, ...validation, ...test];
  expect(
    all.filter(({ answers, evidence }) => holdsAnswer(answers, texts.get(evidence.at(-1)))),
  ).toHaveLength(1500);
});

it("asks about each town in one split only", () => {
  const named = [train, validation, test].flatMap((part) => [
    ...new Set(part.map(({ evidence }) => evidence[0])),
  ]);
  expect(new Set(named).size).toBe(named.length);
});

it("draws other facts from another seed, and the same from the same", () => {
  expect(sampleTowns().passages).toEqual(passages);
  const other = new Set(sampleTowns({ seed: 1 }).passages.map(({ text }) => text));
  expect(passages.filter(({ text }) => other.has(text))).toEqual([]);
});
