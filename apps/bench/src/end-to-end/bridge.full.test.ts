import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json as readBody } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import {
  asLines,
  chats,
  fixture,
  folderWith,
  readJson,
  readRows,
  SMALL_MODEL,
  tempFolder,
} from "#test-support";
import { benchmarkFlags, json, start } from "./cli.test-util.js";

const MODELS = ["--model", SMALL_MODEL, "--encoder", fixture("encoders/bert"), "--max-tokens", 4];
const LEARNING = [
  "--min-margin",
  0,
  "--retriever-learning-rate",
  0.01,
  "--group-size",
  4,
  "--groups-per-step",
  2,
];
const ALONE = ["train", "bridge", "--arm", "retriever-only", ...MODELS, ...LEARNING];

it("a retriever trains alone, resumes, leaves its index as it was, and is what every command then searches with", async () => {
  const [data, index, straight, out] = [
    benchmarkFlags(),
    join(tempFolder(), "index"),
    tempFolder(),
    tempFolder(),
  ];
  await json(["index", "--corpus", data[3], "--encoder", fixture("encoders/bert"), "--out", index]);
  const indexFiles = () => readdirSync(index).map((name) => readFileSync(join(index, name), "base64"));
  const before = indexFiles();
  const training = [...ALONE, ...data, "--index", index, "--eval-every", 0];
  await json([...training, "--steps", 2, "--out", straight]);
  await json([...training, "--steps", 1, "--out", out]);
  const { product } = await json(["train", "bridge", "--resume", "--steps", 2, "--out", out]);
  const weights = (run) => readFileSync(join(run, "retriever/adapter_model.safetensors"), "base64");
  expect([product, weights(out), indexFiles()]).toEqual([join(out, "retriever"), weights(straight), before]);
  expect(readRows(join(out, "episodes.jsonl"))).toEqual([]);

  const retrieve = async (...flags) =>
    (await json(["retrieve", ...flags, "--top-k", 4, "Who sells tea?"])).hits;
  const [hits, dense] = [await retrieve("--run", out), ["--index", index, "--retriever", "dense"]];
  expect(await retrieve(...dense, "--query-adapter", product)).toEqual(hits);
  expect(await retrieve(...dense)).not.toEqual(hits);

  const { child } = start(["serve-retriever", "--run", out, "--port", 0]);
  onTestFinished(() => child.kill("SIGKILL"));
  const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(String(await once(child.stderr, "data")));
  expect(await retrieve("--retriever", url)).toEqual(hits);

  const { prompt } = await json([
    "ask",
    "bridge",
    "--run",
    out,
    "--search-mode",
    "rag",
    "--top-k",
    4,
    "Who sells tea?",
  ]);
  expect(Array.from(prompt.matchAll(/Title: "(\w+)"/g), ([, title]) => title)).toEqual(
    hits.map(({ id }) => id),
  );
  expect(await start(["retrieve", "--run", out, "--retriever", "bm25", "tea"]).ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("which BM25 and a server never use"),
  });
});

it("conversations train the retriever alone and with the model, and --compare pairs the evidence too", async () => {
  const [data, alone, both] = [["--data", chats(), "--top-k", 1, "--steps", 2], tempFolder(), tempFolder()];
  const { validations } = await json([...ALONE, ...data, "--out", alone]);
  expect(readRows(join(alone, "validation.jsonl")).map((row) => row["rewards/evidenceInTopK"])).toEqual(
    validations.map(({ reward }) => reward),
  );
  await json([
    "train",
    "bridge",
    "--preset",
    "memory",
    ...MODELS,
    ...LEARNING,
    ...data,
    "--group-size",
    16,
    "--eval-every",
    0,
    "--out",
    both,
  ]);
  const rows = readRows(join(both, "metrics.jsonl"));
  expect(rows.some(({ gradNorm, retrieverGradNorm }) => gradNorm > 0 && retrieverGradNorm > 0)).toBe(true);

  const { metrics, before, changes } = await json([
    "eval",
    "bridge",
    "--run",
    both,
    "--split",
    "all",
    "--compare",
  ]);
  expect(metrics.em + metrics.notFound + metrics.foundButWrong).toBeCloseTo(1);
  expect(changes.evidenceInTopK.mean).toBeCloseTo(metrics.evidenceInTopK - before.metrics.evidenceInTopK);
  const untrained = await json(["eval", "bridge", ...MODELS, ...data.slice(0, 4), "--split", "all"]);
  expect(before.metrics).toEqual(untrained.metrics);
});

it("the memory agent searches with a trained retriever, and will not resume once that has changed", async () => {
  const [data, retriever, out] = [["--data", chats(), "--eval-every", 0], tempFolder(), tempFolder()];
  await json([...ALONE, ...data, "--steps", 1, "--out", retriever]);
  const adapter = ["--query-adapter", join(retriever, "retriever")];
  const training = [
    "train",
    "memory-qa",
    "--preset",
    "plain",
    ...MODELS,
    ...data,
    ...adapter,
    "--steps",
    1,
    "--out",
    out,
  ];
  await expect(json([...training, "--retriever", "bm25"])).rejects.toThrow("BM25 and a server never use");
  await json(training);
  expect(readJson(join(out, "config.json")).metadata.retriever).toBe("hybrid");

  await json(["train", "bridge", "--resume", "--steps", 2, "--out", retriever]);
  await expect(json([...training, "--resume"])).rejects.toThrow("the query adapter changed");
});

it("medical sets get accuracy beside chance, and a judge rates the steps", async () => {
  const data = folderWith({
    "pubmedqa.json": JSON.stringify({
      1: { QUESTION: "Does tea help?", CONTEXTS: ["It did."], final_decision: "yes" },
    }),
    "medqa.jsonl": asLines([
      { question: "Which makes bile?", options: { A: "Lung", B: "Liver" }, answer_idx: "B" },
    ]),
  });
  const asked = [];
  const server = createServer(async (request, response) => {
    asked.push((await readBody(request)).messages[0].content);
    response
      .setHeader("content-type", "application/json")
      .end(JSON.stringify({ choices: [{ message: { content: "2" } }] }));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  const judge = [
    "--judge",
    `http://127.0.0.1:${server.address().port}/v1`,
    "--judge-model",
    "any",
    "--judge-scale",
    "reasoning",
  ];
  const { byType } = await json(
    ["eval", "bridge", "--preset", "medical", ...MODELS, "--data", data, "--split", "all", ...judge],
    {
      env: { XDG_CACHE_HOME: tempFolder(), OPENAI_API_KEY: "none" },
    },
  );
  expect(byType.medqa.metrics).toMatchObject({ accuracy: 0, chance: 0.5, majority: 1, judge: 2 });
  expect(byType.pubmedqa.metrics).toMatchObject({
    chance: 1 / 3,
    evidenceInTopK: 1,
    evidenceRecall: 0,
    notFound: 1,
  });
  expect(asked).toContainEqual(
    expect.stringMatching(/\(B\) Liver.*neither a search nor an answer.*Rate the reasoning/s),
  );
});

it("the study runs every arm, and tests each with the retriever that it trained", async () => {
  const out = tempFolder();
  const sizes = ["--steps", 1, "--warm-start", 0, "--seeds", 1, "--search-mode", "rag"];
  const { arms, claims } = await json([
    "study",
    "bridge",
    ...benchmarkFlags(),
    ...MODELS,
    ...LEARNING,
    ...sizes,
    "--retriever-learning-rate",
    1,
    "--out",
    out,
  ]);
  const cell = (arm, name) => join(out, SMALL_MODEL.replace(/[^\w.-]+/g, "_"), arm, "seed-1", name);
  const frozen = arms.filter(({ arm }) => !existsSync(cell(arm, "retriever"))).map(({ arm }) => arm);
  expect([arms.length, frozen]).toEqual([10, ["warm-start", "frozen"]]);
  expect(readRows(cell("rl-then-retriever", "metrics.jsonl")).map(({ reward }) => reward)).toEqual([0, null]);
  expect(claims.map(({ metric, questions }) => questions / (metric === "multiHopEm" ? 4 : 8))).toEqual(
    Array(13).fill(1),
  );

  const found = (arm) =>
    readJson(cell(arm, "result-test.json")).rows.map(({ scores }) => scores.evidenceInTopK);
  const { predictions } = await json(["eval", "bridge", "--run", cell("bridge", "")]);
  expect(found("bridge")).toEqual(readRows(predictions).map(({ evidenceInTopK }) => evidenceInTopK));
  expect(found("bridge")).not.toEqual(found("frozen"));
});
