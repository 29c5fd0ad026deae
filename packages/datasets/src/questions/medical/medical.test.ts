import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { readQuestions, readSplits, scoreQuestion } from "../../index.js";
import { inputError } from "../../input-error.test-util.js";
import { writeFolder, writeScratch } from "../../write-scratch.test-util.js";

const warned = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
afterAll(() => warned.mockRestore());

const trial = (n) => ({
  QUESTION: `Does tea ${n} help?`,
  CONTEXTS: ["We gave tea.", `Group ${n} slept.`, "So it helps."],
  LABELS: ["METHODS", "RESULTS", "CONCLUSIONS"],
  final_decision: "yes",
  LONG_ANSWER: "Tea helps.",
});
const snippet = (text) => ({ text, document: "http://www.ncbi.nlm.nih.gov/pubmed/77" });
const BIOASQ = {
  questions: [
    {
      id: "y",
      type: "yesno",
      body: "Is it so?",
      exact_answer: "No",
      snippets: [snippet("It is not."), snippet("It is  not.")],
    },
    { id: "f", type: "factoid", body: "Which one?", exact_answer: [["XIa", "factor XIa"]], snippets: [] },
    {
      id: "l",
      type: "list",
      body: "List them.",
      exact_answer: [["BCMA", "antigen B"], ["1,25-diol"]],
      snippets: [],
    },
    { id: "s", type: "summary", body: "Why?", ideal_answer: ["Because."], snippets: [snippet("A reason.")] },
  ],
};
const read = (value) => readQuestions(writeScratch(JSON.stringify(value, null, 1)));

test.each([
  ["its own file", { 5: trial(5) }],
  [
    "the hub's rows",
    [
      {
        pubid: 5,
        question: trial(5).QUESTION,
        context: { contexts: trial(5).CONTEXTS, labels: trial(5).LABELS },
        long_answer: "Tea helps.",
        final_decision: "yes",
      },
    ],
  ],
])("reads PubMedQA from %s, with no conclusion in the corpus", async (_, value) => {
  expect(await read(value)).toMatchObject({
    format: "pubmedqa",
    questions: [
      {
        id: "5",
        question: "Does tea 5 help?",
        answers: ["yes"],
        evidence: ["pubmed:5"],
        choices: { length: 3 },
      },
    ],
    passages: [{ id: "pubmed:5", text: "We gave tea. Group 5 slept." }],
  });
});

test("reads BioASQ's three forms, and keeps the snippets of a summary that it leaves out", async () => {
  const { format, questions, passages } = await read(BIOASQ);
  expect([format, passages.map(({ text }) => text)]).toEqual(["bioasq", ["It is not.", "A reason."]]);
  expect(questions).toMatchObject([
    { type: "yesno", answers: ["no"], choices: { length: 2 }, evidence: [passages[0].id], anyEvidence: true },
    { type: "factoid", answers: ["XIa", "factor XIa"] },
    { type: "list", answers: ["BCMA, 1,25-diol"] },
  ]);
  expect(warned).toHaveBeenLastCalledWith(expect.stringMatching(/Left out 1 .* summary/));
  const scores = ["1,25-diol and antigen B", "BCMA, antigen B", "BCMA; CD3; CD4", ""].map((reply) =>
    scoreQuestion(questions[2], reply),
  );
  expect(scores.map(({ em, f1 }) => [em, f1])).toEqual([
    [1, 1],
    [0, 2 / 3],
    [0, 0.4],
    [0, 0],
  ]);
});

test.each([
  [{ 5: trial(5), 6: { ...trial(6), final_decision: "perhaps" } }, 'row 2: final_decision is "perhaps"'],
  [{ 5: { ...trial(5), final_decision: undefined } }, "The unlabelled part has none"],
  [{ 5: "yes" }, "only names PubMedQA's test questions"],
  [[{ ...BIOASQ.questions[1], exact_answer: undefined }], "a test batch has no answers"],
  [[{ ...BIOASQ.questions[0], type: "essay" }], 'the type is "essay"'],
])("refuses a faulty file, %#", async (value, message) => {
  await expect(read(value)).rejects.toEqual(inputError(message));
});

test("halves a folder's sets, keeps PubMedQA's own half, and puts a repeated question on one side", async () => {
  const exam = Array.from({ length: 400 }, (_, i) => ({
    question: `Which is ${i % 200}?`,
    options: ["x", "y"],
    answer: "A",
  }));
  const folder = writeFolder({
    "pubmedqa.json": JSON.stringify(Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [n, trial(n)]))),
    "test_ground_truth.json": JSON.stringify({ 2: "yes", 5: "yes" }),
    "medqa.json": JSON.stringify(exam),
  });
  const { part, passages, published } = await readSplits(join(folder));
  const ofSet = (name, set) => part(name).filter(({ type }) => type === set);
  expect([published, passages.length, ofSet("test", "pubmedqa").map(({ id }) => id)]).toEqual([
    true,
    6,
    ["2", "5"],
  ]);
  const sizes = ["train", "validation", "test"].map(
    (name) => new Set(ofSet(name, "medqa").map(({ question }) => question)).size,
  );
  expect(sizes[0] + sizes[1] + sizes[2]).toBe(200);
  expect(Math.min(...sizes)).toBeGreaterThan(0);
  expect(Math.abs(sizes[2] - 100)).toBeLessThan(20);
});
