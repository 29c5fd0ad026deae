import { randomStream } from "@proj/core";
import { expect, it } from "vitest";
import { docsEnvironment } from "./docs-environment.js";
import { quotesIn } from "./quotes.js";

const FEES =
  "+ Default: `4`\n\nSets what a [small boat](boats.md) pays for a night. It rises in May:\n\n```\nfee = 4\n```";
const found = await Promise.all(
  [
    { id: "a/port.pdf#p2-1", text: `"Port > Options > \`fee\`"\n${FEES}` },
    { id: "gate.md#1", text: '"Gate"\nThe gate was built in 1975.\n\nIt is wide.' },
    { id: "gate.md#2", text: '"Key"\nThe key hangs in the office by the stairs.' },
  ].map(quotesIn),
);
const context = {
  tokenizer: { encode: (text) => text.split(" "), decode: (words) => words.join(" ") },
  random: randomStream(0),
};
const open = (answers, evidence = [], absent = []) =>
  docsEnvironment(
    { question: "Why?", answers, evidence },
    { quotes: found.flat(), absent },
    { topK: 4, prompts: { task: "Go.", answer: "", absent: "Never:" } },
    context,
  );

async function reply(text, answers, evidence) {
  const environment = open(answers, evidence);
  await environment.start();
  return environment.step({ text: `<answer> ${text} </answer>` });
}

const SETS = "Sets what a small boat pays for a night.";
const NOTHING = "The documents do not say.";

it("shows plain sentences under their innermost headings, and the words that the documents lack", async () => {
  expect(await open([], [], ["Oslo", "tax"]).start()).toBe(
    `Go.\n\n<information>Doc 1(Title: "Options > \`fee\`") ${SETS} Default: \`4\`
Doc 2(Title: "Options > \`fee\`") It rises in May:\nDoc 3(Title: "Gate") The gate was built in 1975.
Doc 4(Title: "Gate") It is wide.</information>\n\nQuestion: Why?\nNever: Oslo, tax.`,
  );
});

it.each([
  ["Sets it.\n\nDefault: 4\n\nIt rises.", ["Sets it. Default: 4", "It rises."]],
  ["Default: 4", ["Default: 4"]],
  ["Call us.\n\n- Phone: 1\n- Fax: 2\n- Room: 3", ["Call us.", "Phone: 1", "Fax: 2", "Room: 3"]],
])("joins a value to its sentence, but not a form's lines: %j", async (text, texts) => {
  expect((await quotesIn({ id: "a", text })).map((quote) => quote.text)).toEqual(texts);
});

it("gives a quotation's file, page, heading and own text", async () => {
  expect((await reply(SETS, [])).info.sources).toEqual([
    { id: "a/port.pdf#p2-1", file: "a/port.pdf", page: 2, heading: "Port > Options > `fee`", text: FEES },
  ]);
});

it.each([
  ["fee: sets what a boat pays each night", `\`fee\`: ${SETS} Default: \`4\``],
  ["see 1975", "Gate: The gate was built in 1975."],
  ["The gate was built in 1812.", "Gate: The gate was built in 1975."],
  ["It rises", "`fee`: It rises in May:\nfee = 4"],
  ["None.", NOTHING],
  ["", NOTHING],
  ["Ask the harbour master", NOTHING],
  ["Key: The key hangs in the office by the stairs.", NOTHING],
])("takes %j as %j, and never as what it was not shown", async (text, answer) => {
  const outcome = await reply(text, []);
  expect([outcome.answer, outcome.info.sources.length]).toEqual([answer, Number(answer !== NOTHING)]);
});

it.each([
  ["the right sentence", SETS, [SETS], [], [1, 0.5, 0.5]],
  ["another of its passage", "It rises in May.", [SETS], [], [0, 0.5, 0.5]],
  ["one of another passage", "1975", [SETS], [], [0, 0, 0.5]],
  [
    "a short answer under the wrong heading",
    "It is wide.",
    ["It is wide."],
    ["a/port.pdf#p2-1"],
    [0, 0, 0.5],
  ],
  ["a wrong refusal", "none", [SETS], [], [0, 0, 0]],
  ["a refusal of an unanswerable question", "none", [NOTHING], [], [1, 0, 0.5]],
  ["a refusal where the search has missed", "none", ["by the stairs"], [], [0, 0, 0]],
  ["an answer in its place", SETS, [NOTHING], [], [0, 0, 0]],
  ["nonsense in its place", "Ask the harbour master", [NOTHING], [], [0, 0, 0]],
])("pays %s", async (_, text, answers, evidence, [answer, source, declining]) => {
  expect((await reply(text, answers, evidence)).rewards).toEqual({ answer, source, declining });
});

it("scores a refusal as wrong wherever the documents hold the answer, shown or not", async () => {
  expect((await reply("none", ["by the stairs"])).info.scores).toEqual({
    right: 0,
    rightSource: 0,
    wronglyDeclined: 1,
    answerSeen: 0,
  });
});

it.each([
  [["1975"], "see Gate: The gate was built in 1975."],
  [[NOTHING], "none"],
])("teaches %j as %j", async (answers, action) => {
  expect((await open(answers).lesson()).turns).toEqual([{ action: `<answer> ${action} </answer>` }]);
});
