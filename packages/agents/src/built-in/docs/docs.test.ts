import { appendFileSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import {
  asLines,
  fileWith,
  folderWith,
  readJson,
  readRows,
  SMALL_MODEL,
  serving,
  tempFolder,
} from "#test-support";
import { indexCorpus } from "../../calls/load-retriever.js";
import { evaluateAgent, loadAgent, trainAgent } from "../../index.js";
import { readDocsTasks } from "./read-tasks.js";

const TOWNS = "Arvik Belby Cordal Dunmar Elby Falton Garness Holwick Isdal Jorby".split(" ");
const sentenceOn = (town) => `${town} is a town that sells rock salt.`;
const manual = () => folderWith(Object.fromEntries(TOWNS.map((town) => [`${town}.md`, sentenceOn(town)])));

/** A test double of a writer, which notes what it is asked. */
async function writer(onRequest = () => {}) {
  const asked = [];
  const teacher = await serving(async (request, response) => {
    const { messages } = await json(request);
    const town = TOWNS.find((name) => messages.at(-1).content.includes(name));
    const kind = messages[0].content.split(" ")[0];
    const content = {
      You: `What does ${town} sell?`,
      Ask: `Which goods leave ${town}?`,
      Write: `Has ${town} any zeppelins?`,
    }[kind];
    onRequest(asked.push(content));
    response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }] }));
  });
  return { asked, options: { teacher, teacherModel: "double" } };
}

const SMALL = {
  agent: "docs",
  model: SMALL_MODEL,
  retriever: "bm25",
  checker: "none",
  topK: 1,
  prompts: { task: "Go.", answer: "" },
  warmStart: 2,
  steps: 1,
  groupsPerStep: 1,
  groupSize: 2,
  maxTokens: 48,
};

it("makes an agent from a folder alone, which moves with its run and follows its index", async () => {
  const [corpus, first, run] = [manual(), join(tempFolder(), "a"), join(tempFolder(), "b")];
  await trainAgent({ ...SMALL, ...(await writer()).options, corpus, out: first });
  renameSync(first, run);
  expect(readJson(join(run, "config.json")).policy.weights).toBe("int8");
  const rows = readRows(join(run, "questions.jsonl"));
  expect(rows.map(({ type }) => type[0]).join("")).toBe("wwwwwwwwwwrrruu");
  expect(rows).toContainEqual({
    id: "Elby.md#1 written 1",
    question: "What does Elby sell?",
    answer: [sentenceOn("Elby")],
    type: "written",
    gold_ids: ["Elby.md#1"],
    model_written: "double",
  });
  expect((await evaluateAgent({ run })).leftOut).toBe(0);
  const data = fileWith("own.csv", "Question;Answer\nWhich salt has Elby?;rock salt\n");
  expect(await evaluateAgent({ run, data })).toMatchObject({ count: 1, metrics: { answerSeen: 1 } });

  const agent = await loadAgent({ run });
  onTestFinished(agent.close);
  const shown = async () => (await agent.ask({ question: "Elby?" })).prompt;
  writeFileSync(join(corpus, "Elby.md"), "Elby now sells tea.");
  expect(await shown()).toContain(sentenceOn("Elby"));
  await indexCorpus({ corpus, out: join(run, "index"), retriever: "bm25" });
  expect(await shown()).toContain("Elby now sells tea.");

  const index = readFileSync(join(run, "index", "index.json"));
  writeFileSync(join(corpus, "Elby.md"), "Elby has shut.");
  await expect(trainAgent({ ...SMALL, corpus, out: run })).rejects.toThrow("already holds a run");
  expect(readFileSync(join(run, "index", "index.json"))).toEqual(index);
});

it("goes on writing where it was stopped, and asks for no kept reply again", async () => {
  const stop = new AbortController();
  const { asked, options } = await writer((count) => count === 11 && stop.abort());
  const call = { ...SMALL, ...options, corpus: manual(), out: join(tempFolder(), "run"), steps: 0 };
  await expect(trainAgent({ ...call, signal: stop.signal })).rejects.toMatchObject({ name: "AbortError" });
  await trainAgent(call);
  expect(asked.filter((question) => question.startsWith("What"))).toHaveLength(TOWNS.length);
  expect(readRows(join(call.out, "questions.jsonl"))).toHaveLength(15);
});

it("keeps its index when the whole command is repeated to resume it", async () => {
  const [corpus, out, warnings] = [manual(), join(tempFolder(), "run"), []];
  const call = { ...SMALL, ...(await writer()).options, corpus, out };
  const storedIndex = () => readJson(join(out, "config.json")).metadata.index;
  const resume = (more) =>
    trainAgent({ ...call, resume: true, onProgress: ({ message }) => warnings.push(message), ...more });
  await trainAgent({ ...call, steps: 0 });
  await resume({ steps: 1 });
  expect(storedIndex()).toBe(join(out, "index"));
  expect(warnings.join()).not.toContain("does not read");
  await resume({ steps: 2, corpus: folderWith({ "a.md": "Other." }) });
  expect(storedIndex()).toBe(join(out, "index"));
  expect(warnings.join()).toContain("does not read");
});

it("splits written questions by document, hides the held-out ones from training, and takes in a user's rows", async () => {
  const rowsOn = (town) =>
    [1, 2].map((n) => ({ id: `${town}.md#${n} written 1`, question: `${town} ${n}?`, answer: "a" }));
  const questions = fileWith("questions.jsonl", asLines(TOWNS.flatMap(rowsOn)));
  appendFileSync(questions, asLines([{ question: "Mine?", answer: "b" }]));
  const data = fileWith("own.csv", "question,answer\nAlso mine?,c\n");
  const { tasks, hides } = await readDocsTasks({ questions, data }, { purpose: "train" });
  const townsIn = (split) => [...new Set(tasks(split).map(({ question }) => question.split(" ")[0]))];
  const [train, validation, test] = ["train", "validation", "test"].map(townsIn);
  expect([train.length, validation.length, test.length]).toEqual([10, 1, 1]);
  expect(new Set([...train, ...validation, ...test])).toEqual(new Set([...TOWNS, "Mine?", "Also"]));

  const unseen = `${test[0]}.md#9`;
  expect(
    [tasks("train")[0], tasks("train").at(-1), tasks("test")[0]].map((task) => hides(task, unseen)),
  ).toEqual([true, false, false]);
  expect(hides(tasks("train")[0], `${train[1]}.md#1`)).toBe(false);
});
