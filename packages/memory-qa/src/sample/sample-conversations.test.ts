import { formatDay, splitChats } from "@proj/datasets";
import { expect, test } from "vitest";
import { recallFrom } from "../answer/recall.js";
import { formatMemory } from "../bank/memory.js";
import { sampleConversations } from "./sample-conversations.js";

const { conversations } = sampleConversations({ seed: 1, conversations: 100 });

test("has four conversations by default, which split into train, validation and test", () => {
  const sample = sampleConversations();
  const types = sample.conversations.flatMap(({ questions }) => questions.map(({ type }) => type));
  const count = (name) => types.filter((type) => type === name).length;
  expect(["single-hop", "temporal", "multi-hop"].map(count)).toEqual([4 * 38, 4 * 16, 4 * 6]);
  expect(Object.values(splitChats(sample)).map(({ length }) => length)).toEqual([60, 60, 120]);
});

test("depends on the seed alone, and only grows when more is asked for", () => {
  expect(sampleConversations({ seed: 1 }).conversations).toEqual(conversations.slice(0, 4));
  expect(sampleConversations({ seed: 2 }).conversations).not.toEqual(conversations.slice(0, 4));
});

test("has other people in each of the first 16 conversations", () => {
  const speakers = conversations.slice(0, 16).flatMap(({ turns }) => turns.map(({ speaker }) => speaker));
  expect(new Set(speakers).size).toBe(32);
});

test("has distinct ids, distinct questions and dates in order", () => {
  for (const { turns, questions } of conversations) {
    expect(new Set(turns.map(({ id }) => id)).size).toBe(70);
    expect(new Set(questions.map(({ id }) => id)).size).toBe(60);
    expect(new Set(questions.map(({ question }) => question)).size).toBe(60);
    const dates = turns.map(({ date }) => date);
    expect(dates).toEqual(dates.toSorted());
  }
});

test("states every answer in its evidence, through the person asked about", () => {
  for (const { turns, questions } of conversations) {
    for (const { question, answer, type, evidence } of questions) {
      const sources = turns.filter(({ id }) => evidence.includes(id));
      const items = answer.split(", ");
      expect(sources).toHaveLength(type === "multi-hop" ? 2 : 1);
      expect(new Set(items).size).toBe(sources.length);
      for (const [place, { speaker, text, date }] of sources.entries()) {
        expect(question).toContain(speaker);
        expect(type === "temporal" ? formatDay(date) : text).toContain(items[place]);
      }
    }
  }
});

test("cannot be answered by heart: the same question seldom has the same answer again", () => {
  const lastAnswer = new Map<string, string>();
  const repeats: boolean[] = [];
  for (const { question, answer } of conversations.flatMap(({ questions }) => questions)) {
    if (lastAnswer.has(question)) repeats.push(lastAnswer.get(question) === answer);
    lastAnswer.set(question, answer);
  }
  expect(repeats.filter(Boolean).length / repeats.length).toBeLessThan(0.15);
});

test("has all the evidence among the top 3 memories for 90% of each conversation's questions", async () => {
  const recall = recallFrom({ conversations });
  for (const conversation of conversations) {
    let held = 0;
    for (const question of conversation.questions) {
      const found = (await recall(question)).map(({ id }) => id);
      held += Number(question.evidence.every((id) => found.includes(id)));
    }
    expect(held / conversation.questions.length).toBeGreaterThanOrEqual(0.9);
  }
});

test("keeps to a few hundred words, with no wrong article", () => {
  const text = conversations
    .flatMap(({ turns, questions }) => [
      ...turns.map(formatMemory),
      ...questions.map(({ question }) => question),
    ])
    .join("\n");
  expect(new Set(text.toLowerCase().match(/\w+/g)).size).toBeLessThan(600);
  expect(text).not.toMatch(/\ba [aeiou]|NAME|VALUE/);
});

test.each([0, 1.5])("refuses to make %f conversations", (count) => {
  expect(() => sampleConversations({ conversations: count })).toThrow("must be a whole number, 1 or more");
});
