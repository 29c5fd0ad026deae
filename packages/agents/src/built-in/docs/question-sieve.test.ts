import { expect, it } from "vitest";
import { QuestionSieve } from "./question-sieve.js";

it.each([
  ['Question: "When does the ferry leave?"\nIt leaves at nine.', "When does the ferry leave?"],
  ["The ferry leaves at ten.", undefined],
  ["Why?", undefined],
  ["What does this option do?", undefined],
  ["Who wrote the passage on boats?", undefined],
  ["Is it at nine or later?", undefined],
  ["where IS the gate?", undefined],
])("reads %j as %j", (reply, question) => {
  const sieve = new QuestionSieve();
  sieve.keep("Where is the gate?");
  expect(sieve.read(reply, "at nine")).toBe(question);
});

it.each([
  ["The pump gently heats and filters the water.", undefined],
  ["The pump heats and filters water at 40 degrees.", "How does the pump heat and filter water?"],
  ["The pump heats and filters water with `boost`.", "How does the pump heat and filter water?"],
  ["The pump draws water past a coil and through sand.", "How does the pump heat and filter water?"],
])("wants more of %j than the question's own words", (answer, question) => {
  expect(new QuestionSieve().read("How does the pump heat and filter water?", answer)).toBe(question);
});
