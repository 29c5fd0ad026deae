import { join } from "node:path";
import { json as readBody } from "node:stream/consumers";
import { expect, it } from "vitest";
import { chats, fileWith, readRows, SMALL_MODEL, serving, tempFolder } from "#test-support";
import { json, start, trainArgs } from "./cli.test-util.js";

const asLines = (rows) => rows.map((row) => JSON.stringify(row)).join("\n");

const longMemEval = () =>
  fileWith(
    "oracle.json",
    JSON.stringify(
      ["a", "b", "c", "d_abs"].map((id) => ({
        question_id: id,
        question_type: "knowledge-update",
        question: `How many hens has ${id}?`,
        answer: 2,
        question_date: "2023/05/28 (Sun) 19:47",
        haystack_session_ids: ["s"],
        haystack_dates: ["2023/05/20 (Sat) 21:00"],
        haystack_sessions: [[{ role: "user", content: "I have two hens.", has_answer: true }]],
      })),
    ),
  );

it("trains on a user's own table of chats, once the order of its dates is settled", async () => {
  const history = fileWith("log.csv", "Date;Speaker;Text\n01/02/2023;Ann;I got a cat yesterday.\n");
  const questions = fileWith("questions.csv", "question,answer\nWhat pet?,a cat\n");
  const out = tempFolder();
  const training = trainArgs(questions, out, "--corpus", history, "--steps", 1, "--eval-every", 0);
  expect(await start(training).ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--date-order"),
  });
  await json([...training, "--date-order", "day-first", "--resolve-dates"]);
  const { prompt } = await json(["ask", "memory-qa", "--run", out, "--asked-on", "2023-03-04", "When?"]);
  expect(prompt).toMatch(/\[1 February 2023\] Ann: .*31 January 2023.*Today is 4 March 2023/s);
});

it("a second query is trained apart from the answer, and its run searches twice when it is tested or asked", async () => {
  const out = tempFolder();
  const flags = ["--second-query", "--memories", 1, "--second-memories", 1, "--warm-start", 2];
  await json(trainArgs(chats(), out, ...flags, "--steps", 1, "--eval-every", 0));
  const episodes = readRows(join(out, "episodes.jsonl"));
  expect(new Set(episodes.map(({ turns }) => turns.length))).toEqual(new Set([1, 2]));
  for (const { rewards } of episodes) expect(Object.keys(rewards)).toEqual(["evidence", "f1"]);

  const { predictions } = await json(["eval", "memory-qa", "--run", out]);
  expect(new Set(readRows(predictions).map(({ sources }) => sources.length))).toEqual(new Set([2]));
  const asking = ["ask", "memory-qa", "--run", out, "--conversation", "chat-0", "What pet?"];
  expect((await json(asking)).sources).toHaveLength(2);
  expect((await json([...asking, "--no-second-query"])).sources).toHaveLength(1);
});

it("refuses a number of second memories where there is no second query", async () => {
  expect(await start(trainArgs(chats(), tempFolder(), "--second-memories", 4)).ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--second-memories does nothing without --second-query"),
  });
});

it("a curriculum's stages are trained in their order", async () => {
  const stages = "stages:\n  - sources: { longmemeval: }\n  - sources: { locomo: }\n";
  const out = tempFolder();
  const flags = ["--more-data", longMemEval(), "--curriculum", fileWith("stages.yaml", stages)];
  await json(trainArgs(chats(), out, ...flags, "--steps", 2, "--eval-every", 0));
  const episodes = readRows(join(out, "episodes.jsonl"));
  expect([...new Set(episodes.map(({ step, prompt }) => `${step} ${prompt.includes("hens")}`))]).toEqual([
    "1 true",
    "2 false",
  ]);
});

it("LongMemEval's predictions are exported for its own script, and abstention is scored", async () => {
  const out = tempFolder();
  const flags = ["--model", SMALL_MODEL, "--max-tokens", 2, "--split", "all", "--out", out];
  const { metrics, predictions } = await json([
    "eval",
    "memory-qa",
    "--preset",
    "plain",
    "--data",
    longMemEval(),
    ...flags,
  ]);
  expect(metrics).toMatchObject({ abstention: 0, falseAbstention: 0, evidenceRecall: 1 });
  expect(readRows(predictions.replace(".jsonl", "-longmemeval.jsonl"))).toEqual(
    readRows(predictions).map(({ id, prediction }) => ({ question_id: id, hypothesis: prediction })),
  );
});

it("a judge is retried after a rate limit, cached, and never counted as wrong when it fails", async () => {
  let calls = 0;
  const url = await serving(async (request, response) => {
    const { messages } = await readBody(request);
    if (calls++ === 0) return response.writeHead(429, { "retry-after": "0" }).end();
    const content = messages[0].content.includes("a pair") ? "Yes." : "Hmm.";
    response.writeHead(200, { "content-type": "application/json" });
    response.end(JSON.stringify({ choices: [{ message: { content } }] }));
  });

  const rows = [
    { id: "a", prediction: "a pair" },
    { id: "b", prediction: "nine" },
  ];
  const files = ["--data", longMemEval(), "--predictions", fileWith("p.jsonl", asLines(rows))];
  const judge = ["--judge", `${url}/v1`, "--judge-model", "any"];
  const env = { XDG_CACHE_HOME: tempFolder() };
  const scored = await json(["score", ...files, ...judge], { env });
  expect(scored).toMatchObject({ metrics: { judge: 1, f1: 0 }, judge: { judged: 1, failed: 1 } });
  expect(await json(["score", ...files, ...judge], { env })).toEqual(scored);
  expect(calls).toBe(3);
});

it("the manager trains, and its policy never sees the question", async () => {
  const out = tempFolder();
  const shape = ["--steps", 1, "--group-size", 2, "--groups-per-step", 1, "--max-tokens", 2];
  const flags = ["--model", SMALL_MODEL, "--data", chats(), "--warm-start", 2, "--eval-every", 0];
  await json(["train", "memory-manager", ...flags, ...shape, "--out", out]);
  const [episode] = readRows(join(out, "episodes.jsonl"));
  expect(episode.turns).toHaveLength(2);
  expect(episode.prompt).toMatch(/New: P\d: I got a cat/);
  expect(JSON.stringify([episode.prompt, episode.turns])).not.toMatch(/What pet|When was/);
});

it("search refuses a flag that only a chat can use", async () => {
  expect(
    await start(["ask", "search", "--model", SMALL_MODEL, "--asked-on", "2023-03-04", "Who?"]).ended,
  ).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/--asked-on belongs to .*memory-qa/),
  });
});
