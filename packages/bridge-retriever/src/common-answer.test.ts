import { expect, it } from "vitest";
import { isCommonAnswer } from "./common-answer.js";
import { PASSAGES, run } from "./setting.test-util.js";

const negatives = (holders, count) =>
  Array.from({ length: count }, (_, i) => ({
    read: async () => ({ text: i < holders ? "It exports Salt." : "It exports saltpetre." }),
  }));

it.each([
  [9, 500, false],
  [10, 500, true],
  [2, 5, false],
  [3, 5, true],
])("an answer in %i of %i negatives is common: %s", async (holders, count, expected) => {
  expect(await isCommonAnswer({ answers: ["salt"] }, negatives(holders, count))).toBe(expected);
});

it("a common answer leaves the retriever alone and says why, unless every search counts", async () => {
  const passages = PASSAGES.map(({ id, text }) => ({ id, text: `${text} salt` }));
  const tasks = [{ question: "where", answers: ["salt"] }];
  const options = { arm: "retriever-only", passages, pool: { poolSize: 2 }, trainer: { tasks } };
  const guarded = await run({ ...options, minMargin: 1e-9 });
  expect(guarded.moved).toEqual(["", ""]);
  expect(guarded.warnings).toEqual([expect.stringContaining("so many passages hold each answer's words")]);
  expect((await run(options)).moved).toEqual(["r", "r"]);
});
