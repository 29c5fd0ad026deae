import { expect, it } from "vitest";
import { strictF1 } from "./strict-f1.js";

const WHEN = "When did Ada move?";
it.each([
  [WHEN, "7 May 2023", "May 7, 2023", 1],
  [WHEN, "7 May 2023", "8 May 2023", 0],
  [WHEN, "7 May 2023", "the 8th of May", 0],
  [WHEN, "7 May 2023", "7 June 2023", 0],
  [WHEN, "7 May 2023", "May 2022", 0],
  [WHEN, "2023-05-07", "8 May 2023", 0],
  [WHEN, "7 May 2023", "May 2023", 0.8],
  [WHEN, "The week before 9 June 2023", "2 June 2023", 0.5],
  [WHEN, "The week before 9 June 2023", "10 June 2023", 0],
  [WHEN, "The week before 9 June 2023", "9 May 2023", 0],
  ["What kind of art does Ada make?", "abstract art", "art", 0],
  ["What kind of art does Ada make?", "abstract art", "abstract", 1],
  ["What kind of art does Ada make?", "abstract art", "Ada makes abstract art", 0.5],
  ["Tea or coffee?", "tea", "Tea.", 1],
  ["Tea or coffee?", "tea", "tea or coffee", 0.5],
  ["Is it ready?", "not yet", "Not mentioned", 0],
])("for %j, whose answer is %j, pays %j with %d", (question, answer, prediction, reward) => {
  expect(strictF1({ question, answer, type: "" }, prediction)).toBeCloseTo(reward);
});

it("pays only a refusal where there is no answer", () => {
  const asked = { question: WHEN, answer: "Not mentioned", type: "", unanswerable: true };
  expect(["I don't know", "Not in May"].map((reply) => strictF1(asked, reply))).toEqual([1, 0]);
});
