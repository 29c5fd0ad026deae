import { expect, test } from "vitest";
import { toMemories } from "./to-memories.js";

const turn = (id, speaker, text, more) => ({ id, speaker, text, session: 1, date: "2023-05-08", ...more });
const texts = (turns, options) => toMemories(turns, options).memories.map(({ text }) => text);
const LONG = Array.from({ length: 100 }, (_, i) => `Step ${i} is next.`).join(" ");

test("keeps every turn, however short, with its image's caption and what its dates meant", () => {
  const turns = [turn("1", "Ben", "Hi!"), turn("2", "Anna", "Flew it yesterday.", { caption: "a kite" })];
  expect(texts(turns)).toEqual(["Hi!", "Flew it yesterday (7 May 2023). (image: a kite)"]);
  expect(texts(turns, { resolveDates: false })[1]).toBe("Flew it yesterday. (image: a kite)");
});

test("cuts a long turn into pieces that lose no word and name their turn", () => {
  const { memories } = toMemories([turn("D1:2", "assistant", LONG)]);
  expect(memories.map(({ text }) => text).join(" ")).toBe(LONG);
  expect(memories[1]).toMatchObject({ id: "D1:2#2", turn: "D1:2", date: "2023-05-08" });
});

test("filters only the assistant's long turns, and hands them back", () => {
  const turns = [
    turn("1", "user", "one two three"),
    turn("2", "Assistant", "one two three"),
    turn("3", "assistant", "one two"),
  ];
  const { memories, removed } = toMemories(turns, { maxAssistantWords: 2 });
  expect(memories.map(({ id }) => id)).toEqual(["1", "3"]);
  expect(removed).toEqual([turns[1]]);
});
