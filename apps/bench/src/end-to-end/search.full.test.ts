import { once } from "node:events";
import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { json as readBody } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import {
  asLines,
  CORPUS,
  chats,
  fileWith,
  fixture,
  folderWith,
  readRows,
  SMALL_MODEL,
  serving,
  tempFolder,
} from "#test-support";
import { benchmarkFlags, json, start, trainArgs } from "./cli.test-util.js";

const SHORT = ["--model", SMALL_MODEL, "--max-tokens", 4, "--group-size", 2, "--groups-per-step", 1];
/** With room for a demonstration's turn. */
const TAUGHT = [...SHORT, "--max-tokens", 64];

it("an index serves all three kinds, grows, and refuses another corpus", async () => {
  const [corpus, out] = [fileWith("corpus.jsonl", CORPUS), join(tempFolder(), "index")];
  const build = ["index", "--corpus", corpus, "--out", out, "--encoder", fixture("encoders/bert")];
  expect(await json(build)).toMatchObject({ passages: 4 });
  appendFileSync(corpus, asLines([{ id: "new", contents: "Elby sells amber." }]));
  expect(await json(build)).toMatchObject({ passages: 5 });

  const search = (kind) =>
    json(["retrieve", "--index", out, "--retriever", kind, "--top-k", 9, "Elby sells amber."]);
  for (const { hits } of await Promise.all(["bm25", "dense", "hybrid"].map(search))) {
    expect([hits.length, hits[0].id]).toEqual([5, "new"]);
  }
  expect(
    await start(["retrieve", "--index", out, "--corpus", fileWith("c.jsonl", CORPUS), "a"]).ended,
  ).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("another corpus"),
  });
});

it("serve-retriever listens on loopback, and is another command's retriever", async () => {
  const { child, ended } = start(["serve-retriever", "--corpus", fileWith("c.jsonl", CORPUS), "--port", 0]);
  onTestFinished(() => child.kill("SIGKILL"));
  const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(String(await once(child.stderr, "data")));
  expect((await json(["retrieve", "--retriever", url, "Who sells tea?"])).hits[0].id).toBe("Cordal");
  child.kill("SIGINT");
  expect((await ended).code).toBe(0);
});

it("a folder of sets trains with a warm start, and gives the papers' table", async () => {
  const out = tempFolder();
  const settings = ["--steps", 1, "--warm-start", 4, "--eval-every", 0, "--objective", "sapo"];
  const { stderr, code } = await start([
    "train",
    "search",
    ...benchmarkFlags(),
    ...TAUGHT,
    ...settings,
    "--out",
    out,
  ]).ended;
  expect([code, stderr]).toEqual([0, expect.stringContaining("drift cannot occur")]);
  expect(readRows(join(out, "warm-start.jsonl"))).toHaveLength(1);
  // The model's weights are random, so it writes no tag, and has only the search for the question.
  expect(readRows(join(out, "metrics.jsonl"))).toMatchObject([
    { "rewards/searches": 1, "rewards/wrongForm": 1 },
  ]);

  const { count, byType, mean, multiHopMean } = await json([
    "eval",
    "search",
    "--run",
    out,
    "--search-mode",
    "rag",
  ]);
  expect([count, Object.keys(byType).sort()]).toEqual([8, ["musique", "nq"]]);
  expect([mean.answerSeen, multiHopMean.answerSeen]).toEqual([1, 1]);
  expect((await start(["eval", "search", "--run", out]).ended).stdout).toMatch(
    /NQ .*MuSiQue .*multi-hop .*mean/,
  );
  expect((await json(["ask", "search", "--run", out, "--search-mode", "rag", "Wool?"])).prompt).toContain(
    "Belby sells wool",
  );
});

it("a user's documents and CSV train with a chat teacher, who is not asked twice", async () => {
  const requests = [];
  const url = await serving(async (request, response) => {
    const { messages } = await readBody(request);
    requests.push(request.headers.authorization);
    const hasRead = messages.at(-1).content.includes("We open at nine");
    const content = hasRead ? "<answer> nine </answer>" : "<search> hours </search>";
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ choices: [{ message: { content } }] }));
  });
  const out = tempFolder();
  const args = [
    ...["train", "search", "--corpus", folderWith({ "shop.md": "# Hours\n\nWe open at nine." })],
    ...["--data", fileWith("q.csv", "Question;Answer\nWhen do you open?;nine\n"), "--eval-every", 0],
    ...["--teacher", url, "--teacher-model", "any", "--warm-start", 1, "--out", out, ...TAUGHT],
  ];
  const env = { OPENAI_API_KEY: "secret-key" };
  await json([...args, "--steps", 1], { env });
  await json([...args, "--steps", 2, "--resume"], { env });
  // The question's own passages hold the answer, so one turn is enough.
  expect(requests).toEqual(["Bearer secret-key"]);
  expect(readRows(join(out, "warm-start.jsonl"))).toHaveLength(1);
  expect(readFileSync(join(out, "config.json"), "utf8")).not.toContain("secret-key");
});

it("a server that fails ends an evaluation, with no score", async () => {
  const url = await serving((_, response) => response.writeHead(400).end("no index"));
  const [, data] = benchmarkFlags();
  const args = [
    "eval",
    "search",
    "--data",
    data,
    "--retriever",
    url,
    "--search-mode",
    "rag",
    "--model",
    SMALL_MODEL,
  ];
  const { code, stdout, stderr } = await start(args).ended;
  expect([code > 0, stdout, stderr]).toEqual([true, "", expect.stringContaining("status 400: no index")]);
});

it("SAPO at weight 0 leaves GRPO's adapter in another pipeline", async () => {
  const data = chats();
  const adapterWith = async (...flags) => {
    const out = tempFolder();
    await json(trainArgs(data, out, "--steps", 3, "--eval-every", 0, "--updates-per-step", 4, ...flags));
    return readFileSync(join(out, "adapter/adapter_model.safetensors"));
  };
  const [grpo, zero, sapo] = await Promise.all([
    adapterWith("--objective", "grpo"),
    adapterWith("--objective", "sapo", "--sapo-weight", 0),
    adapterWith("--objective", "sapo"),
  ]);
  expect([zero.equals(grpo), sapo.equals(grpo)]).toEqual([true, false]);
});

it("data pull writes a folder that the other commands read", async () => {
  const url = await serving((_, response) =>
    response.end(asLines([{ id: "1", question: "Who?", golden_answers: ["Al"] }])),
  );
  const out = tempFolder();
  await json(["data", "pull", "bamboogle", "--out", out], { env: { HF_ENDPOINT: url } });
  expect(await json(["data", "inspect", join(out, "test")])).toMatchObject({ byType: { bamboogle: 1 } });
});

it.each([
  [["train", "search", "--sapo-weight", 1], /--sapo-weight does nothing without --objective sapo/],
  [["train", "search", "--memories", 2], /--memories belongs to memory-qa/],
  [["train", "search", "--corpus", "docs"], /need your own questions/],
  [["train", "search", "--arm", "ppo"], /no arm "ppo".*grpo/],
  [["retrieve", "--retriever", "sparse", "a"], /choose from bm25, dense, hybrid/],
  [["retrieve", "--top-k", 1.5, "a"], /--top-k is "1.5"/],
  [["retrieve", "--index", "absent", "a"], /no search index in absent/],
  [["data", "pull", "squad"], /squad.*nq/],
])("%j exits with 2, names the cause, and writes nothing", async (args, message) => {
  const cwd = tempFolder();
  expect(await start(args, { cwd }).ended).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(readdirSync(cwd)).toEqual([]);
});
