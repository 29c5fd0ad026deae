import { appendFileSync, cpSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import {
  asLines,
  CORPUS,
  chats,
  fileWith,
  fixture,
  folderWith,
  readJson,
  SMALL_MODEL,
  serving,
  tempFolder,
} from "#test-support";
import { evaluateAgent, loadAgent, trainAgent } from "../index.js";
import { loadRetriever } from "../retrieval.js";

const SHORT = { steps: 1, warmStart: 0, maxTokens: 2, groupSize: 2, groupsPerStep: 1, onProgress() {} };
const QUESTIONS = `question,answer\n${Array.from({ length: 20 }, (_, i) => `What does town ${i} sell?,salt\n`).join("")}`;

/** A folder with a model, questions, a corpus, and a search run that was trained on them. */
async function project(options = {}) {
  const home = folderWith({ "q.csv": QUESTIONS, "corpus.jsonl": CORPUS });
  const [model, data, corpus, run] = ["model", "q.csv", "corpus.jsonl", "runs/a"].map((name) =>
    join(home, name),
  );
  cpSync(SMALL_MODEL, model, { recursive: true });
  await trainAgent({
    agent: "search",
    model,
    data,
    corpus,
    out: run,
    searchMode: "rag",
    ...SHORT,
    ...options,
  });
  return { home, model, data, corpus, run };
}

async function ask(options, question = "Who sells tea?") {
  const agent = await loadAgent(options);
  return agent.ask({ question }).finally(agent.close);
}

const resume = (out, options) =>
  trainAgent({ agent: "search", out, resume: true, onProgress() {}, ...options });

it("stores its agent and every option, and one prompt can be changed without the others", async () => {
  const { run } = await project({ prompts: { task: "Be brief." } });
  expect(readJson(join(run, "config.json")).metadata).toMatchObject({
    agent: "search",
    topK: 2,
    retriever: "bm25",
    prompts: { task: "Be brief.", answer: expect.stringContaining("Lisbon") },
  });
  expect((await ask({ run })).prompt).toMatch(/^Be brief. Give a short answer/);
  expect((await ask({ run, prompts: { answer: "Go." } })).prompt).toMatch(/^Be brief. Go./);
});

it("answers, holds out and resumes after its project has moved", async () => {
  const { home, run } = await project();
  const [before, moved] = [await ask({ run }), join(tempFolder(), "elsewhere")];
  renameSync(home, moved);
  expect(await ask({ run: join(moved, "runs/a") })).toEqual(before);
  expect(await evaluateAgent({ run: join(moved, "runs/a") })).toMatchObject({ count: 2, leftOut: 18 });
  expect(await resume(join(moved, "runs/a"), { steps: 2 })).toMatchObject({ step: 2 });
});

it("is asked about another corpus with only its model at hand", async () => {
  const { home, run } = await project();
  const copy = join(tempFolder(), "run");
  cpSync(run, copy, { recursive: true });
  rmSync(home, { recursive: true });
  const corpus = fileWith("other.jsonl", asLines([{ id: "e", contents: "Elby sells tea." }]));
  expect((await ask({ run: copy, model: SMALL_MODEL, corpus })).sources).toEqual([
    { id: "e", text: "Elby sells tea." },
  ]);
});

it("keeps the prompt that it was trained with on LoCoMo, whatever chats it is asked about", async () => {
  const { out: run } = await trainAgent({
    agent: "memory-qa",
    preset: "plain",
    data: chats(),
    model: SMALL_MODEL,
    out: tempFolder(),
    ...SHORT,
  });
  const corpus = fileWith("log.csv", "speaker,text\nAnn,I sell tea.\n");
  expect((await ask({ run, corpus })).prompt).not.toContain("Not mentioned");
  expect((await ask({ agent: "memory-qa", preset: "plain", model: SMALL_MODEL, corpus })).prompt).toContain(
    "Not mentioned",
  );
});

it("refuses other weights in its base model's place", async () => {
  const { model, run } = await project();
  const path = join(model, "model.safetensors");
  const bytes = readFileSync(path);
  writeFileSync(path, bytes.fill(0, bytes.length >> 1));
  await expect(ask({ run })).rejects.toThrow(/was trained on the model/);
  await expect(resume(run, { steps: 2 })).rejects.toThrow(/weights .* are not those/);
});

it("says that its corpus has changed when asked, and refuses to be scored or resumed on it unawares", async () => {
  const { corpus, run } = await project();
  appendFileSync(corpus, asLines([{ id: "e", contents: "Elby sells amber." }]));
  const onProgress = vi.fn();
  await ask({ run, onProgress });
  expect(onProgress).toHaveBeenCalledWith({
    type: "warning",
    message: expect.stringMatching(/corpus.jsonl has changed/),
  });
  await expect(evaluateAgent({ run })).rejects.toThrow(/corpus.jsonl has changed.*`corpus`/);
  await expect(resume(run, { steps: 2 })).rejects.toThrow(/corpus or retriever changed/);
  expect(await evaluateAgent({ run, corpus })).toMatchObject({ count: 2 });
});

it("refuses to resume as another agent or on other questions", async () => {
  const { data, run } = await project();
  await expect(resume(run, { topK: 1 })).rejects.toThrow("topK was 2 and is now 1");
  await expect(resume(run, { limit: 3 })).rejects.toThrow("limit was not set and is now 3");
  await expect(resume(run, { prompts: { task: "Hi." } })).rejects.toThrow("prompts was");
  writeFileSync(data, QUESTIONS.replaceAll("salt", "tea"));
  await expect(resume(run, { steps: 2 })).rejects.toThrow("the training questions changed");
});

it("holds out what an adapter that it began from was trained on", async () => {
  const { model, data, corpus, run } = await project();
  const other = fileWith("other.csv", "question,answer\nWho?,Al\n");
  const second = {
    agent: "search",
    model,
    corpus,
    adapter: join(run, "adapter"),
    out: tempFolder(),
    evalEvery: 0,
  };
  const { out } = await trainAgent({ ...second, data: other, ...SHORT });
  expect(await evaluateAgent({ run: out, data })).toMatchObject({ count: 2, leftOut: 18 });
  const copy = fileWith("copy.csv", readFileSync(other));
  await expect(evaluateAgent({ run: out, data: copy })).rejects.toThrow(/Training saw all 1.*`split` all/);
});

it("takes a model that lies in another trainer's folder for a plain one", async () => {
  const home = folderWith({ "checkpoints/last.pt": "", "config.json": '{"epochs": 3}' });
  cpSync(SMALL_MODEL, join(home, "model"), { recursive: true });
  const options = {
    agent: "memory-qa",
    preset: "plain",
    model: join(home, "model"),
    data: chats(),
    maxTokens: 1,
    out: tempFolder(),
  };
  expect(await evaluateAgent(options)).toMatchObject({ count: 2, leftOut: 0 });
});

it("knows a question about a lone history, whatever that file is called", async () => {
  const [data, corpus] = ["chat-questions.csv", "chats.csv"].map((name) => fixture("formats/inputs", name));
  const { out: run } = await trainAgent({
    agent: "memory-qa",
    preset: "plain",
    data,
    corpus,
    model: SMALL_MODEL,
    out: tempFolder(),
    ...SHORT,
  });
  const renamed = fileWith("renamed.csv", readFileSync(corpus));
  expect(await evaluateAgent({ run, corpus: renamed })).toMatchObject({ count: 1, leftOut: 3 });
});

it("asks again for an address whose key it did not store", async () => {
  const url = await serving((_, response) => response.end(JSON.stringify({ result: [[]] })));
  const retriever = `${url}/retrieve?api_key=K`;
  const { run } = await project({ corpus: undefined, retriever });
  await expect(ask({ run })).rejects.toThrow(/with a key.*Give `retriever` again/);
  expect(await ask({ run, retriever })).toMatchObject({ sources: [] });
});

it("sends no question to a server that someone else's run names, until it is allowed", async () => {
  const { run } = await project();
  const path = join(run, "config.json");
  const retriever = `https://retriever.invalid/${Math.random()}`;
  writeFileSync(path, readFileSync(path, "utf8").replace('"bm25"', JSON.stringify(retriever)));
  await expect(loadAgent({ run })).rejects.toThrow(`add \`allow\` ${retriever}`);
  await expect(loadRetriever({ run })).rejects.toThrow(`add \`allow\` ${retriever}`);
  await (await loadAgent({ run, allow: [retriever] })).close();
  await (await loadAgent({ run })).close();
});
