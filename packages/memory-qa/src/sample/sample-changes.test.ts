import { expect, test } from "vitest";
import { sampleChanges } from "./sample-changes.js";

const { conversations } = sampleChanges({ seed: 1 });

test("depends on the seed alone, and only grows when more is asked for", () => {
  expect(sampleChanges({ seed: 1, conversations: 5 }).conversations).toEqual(conversations.slice(0, 5));
  expect(sampleChanges({ seed: 2 }).conversations[0].turns).not.toEqual(conversations[0].turns);
});

test("answers from the last word on the matter, and never from an earlier one", () => {
  const fates = new Set();
  for (const { turns, questions } of conversations) {
    const [{ answer, evidence, unanswerable, type, date }] = questions;
    const [last, ...earlier] = turns.filter(({ id }) => evidence.includes(id)).reverse();
    expect(last.text).toContain(unanswerable ? "forget" : answer);
    for (const { text } of earlier) expect(text).not.toContain(answer);
    expect(date >= turns.at(-1).date).toBe(true);
    fates.add(`${type} ${unanswerable}`);
  }
  expect(fates.size).toBe(3);
});
