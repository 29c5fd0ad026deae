import { buildIndex } from "@proj/retrieval";
import { expect, it } from "vitest";
import { absentWords } from "./absent-words.js";

it.each([
  ["Which heroes sailed from Oslo's ports?", []],
  ["What if I've sailed, and can't?", []],
  ["Does the hero sail from Oslo's port quickly?", []],
  ["Is the hero on Heroku in 2031?", ["Heroku"]],
  ["Do zeppelins sail to Bergen?", ["zeppelins", "Bergen"]],
])("finds in %j %j", async (question, absent) => {
  const index = await buildIndex({ passages: [{ id: "a", text: "The hero sails from the port of Oslo." }] });
  expect(await absentWords(question, await index.retriever({ kind: "bm25" }))).toEqual(absent);
});
