import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import {
  asLines,
  chats,
  fileWith,
  fixture,
  freePort,
  ROOT,
  readJson,
  readRows,
  relativeError,
  SMALL_MODEL,
  startRedis,
  tempFolder,
  until,
} from "#test-support";
import { benchmarkFlags, FETCHING_AGENT, json, start, trainArgs } from "./cli.test-util.js";

const PASSWORD = "open/sesame";
const ENCODER = fixture("encoders/bert");
/** A random model earns equal rewards, so the entropy bonus is what gives it a gradient. */
const LEARNING = [
  ...["--model", SMALL_MODEL, "--steps", 2, "--group-size", 2, "--groups-per-step", 3, "--max-tokens", 3],
  ...["--entropy-weight", 0.1, "--lora-rank", 4, "--threads", 1],
];
const TOOLS = `import { toolWorld } from "${pathToFileURL(join(ROOT, "packages/skill-library/dist/index.js"))}";
const make = (...ids) => ids.map((n) => ({ id: "t" + n, scenario: "echo", instruction: "Say " + n, check: () => false }));
export const [tasks, validationTasks, testTasks] = [make(1, 2, 3), make(4, 5), make(6, 7)];
export const world = ({ check }) => toolWorld({ tools: {}, check });`;

function startWorker(url, flags = [], options = {}) {
  const worker = start(["worker", "--cluster", url, "--threads", 1, ...flags], options);
  onTestFinished(async () => {
    worker.child.kill("SIGTERM");
    await worker.ended;
  });
  return worker;
}

const filesOf = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"));

function expectSameRun(actual, expected) {
  const [ours, theirs] = [actual, expected].map((run) => readRows(join(run, "metrics.jsonl")));
  expect(ours.map(({ reward }) => reward)).toEqual(theirs.map(({ reward }) => reward));
  for (const [i, row] of theirs.entries())
    for (const name of ["gradNorm", "retrieverGradNorm"].filter((name) => name in row)) {
      expect(row[name]).toBeGreaterThan(0);
      expect(relativeError([ours[i][name]], [row[name]])).toBeLessThan(1e-3);
    }
}

it("every pipeline trains, validates and is evaluated as it is locally, and no file or log has the password", async () => {
  const { url } = await startRedis({ password: PASSWORD });
  const tools = fileWith("tools.mjs", TOOLS);
  const workers = [startWorker(url), startWorker(url)];
  const pipelines = {
    "memory-qa": ["--preset", "plain", "--data", chats()],
    "memory-manager": ["--data", chats(), "--warm-start", 0],
    search: [...benchmarkFlags(), "--objective", "sapo", "--warm-start", 2, "--max-tokens", 40],
    bridge: [
      ...benchmarkFlags(),
      "--encoder",
      ENCODER,
      "--min-margin",
      0,
      "--warm-start",
      0,
      "--search-mode",
      "rag",
    ],
    skills: ["--data", tools, "--warm-start", 0],
  };
  const texts = [];
  for (const [pipeline, flags] of Object.entries(pipelines)) {
    if (pipeline === "skills") workers.push(startWorker(url, ["--data", tools]));
    const [local, spread] = [tempFolder(), tempFolder()];
    const training = ["train", pipeline, ...LEARNING, ...flags, "--json"];
    const [here, there] = await Promise.all([
      json([...training, "--out", local]),
      start([...training, "--out", spread, "--cluster", url]).ended,
    ]);
    expect(there.code, there.stderr).toBe(0);
    expect(JSON.parse(there.stdout).validations).toEqual(here.validations);
    expectSameRun(spread, local);
    texts.push(there.stdout, there.stderr, ...filesOf(spread));
    if (!["memory-qa", "skills"].includes(pipeline)) continue;

    const evaluate = async (...more) =>
      readRows((await json(["eval", pipeline, "--run", spread, "--out", tempFolder(), ...more])).predictions);
    expect(await evaluate("--cluster", url)).toEqual(await evaluate());
  }

  for (const { child } of workers) child.kill("SIGINT");
  const ends = await Promise.all(workers.map(({ ended }) => ended));
  expect(ends.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(ends[0].stderr).toContain("The run's --data is never sent. Start the worker with its own.");
  expect([...texts, ...ends.map(({ stderr }) => stderr)].filter((text) => text.includes("sesame"))).toEqual(
    [],
  );
});

it("a user's agent and a user's reward train on workers that have them, as they do locally", async () => {
  const { url } = await startRedis();
  const reward = fileWith("reward.mjs", "export default ({ completion }) => completion.length;");
  const rows = fileWith(
    "rows.jsonl",
    asLines([
      { prompt: "One", answer: "1" },
      { prompt: "Two", answer: "2" },
    ]),
  );
  const agent = fileWith("agent.mjs", FETCHING_AGENT);
  for (const [own, flags] of [
    [
      ["--data", agent],
      ["agent", "--data", agent],
    ],
    [
      ["--reward", reward],
      ["grpo", "--data", rows, "--reward", reward],
    ],
    [[], ["grpo", "--data", rows, "--reward", "f1"]],
  ]) {
    const worker = startWorker(url, own);
    const [local, shared] = [tempFolder(), tempFolder()];
    await json(["train", ...flags, ...LEARNING, "--max-tokens", 12, "--out", local]);
    await json(["train", ...flags, ...LEARNING, "--max-tokens", 12, "--out", shared, "--cluster", url]);
    expectSameRun(shared, local);
    const score = async (...more) => (await json(["eval", flags[0], "--run", local, ...more])).metrics;
    expect(await score("--cluster", url)).toEqual(await score());
    worker.child.kill("SIGTERM");
    await worker.ended;
  }
});

it("a killed trainer resumes to the same run, and a worker with other data is refused by name", async () => {
  const { url } = await startRedis();
  const [data, local, out] = [chats(), tempFolder(), tempFolder()];
  const other = startWorker(url, ["--data", chats(4)]);
  startWorker(url);
  const steps = ["--steps", 12, "--checkpoint-every", 2, "--eval-every", 0, "--threads", 1];
  await json(trainArgs(data, local, ...steps));

  const first = start(trainArgs(data, out, ...steps, "--cluster", url));
  const metrics = join(out, "metrics.jsonl");
  await until(() => existsSync(metrics) && readFileSync(metrics, "utf8").includes('"step":3'));
  first.child.kill("SIGKILL");
  await first.ended;
  await json(["train", "memory-qa", "--out", out, "--resume", "--cluster", url]);
  const course = (run) => readRows(join(run, "metrics.jsonl"));
  expect(course(out).map(({ reward }) => reward)).toEqual(course(local).map(({ reward }) => reward));
  expect(
    relativeError(...[out, local].map((run) => course(run).map(({ gradNorm }) => gradNorm))),
  ).toBeLessThan(1e-3);

  other.child.kill("SIGINT");
  expect((await other.ended).stderr).toMatch(
    /cannot join the run.*differs from the run in its conversations, data/,
  );
});

it("a study's runs come back as if they were made here, and an index is the same", async () => {
  const { url } = await startRedis();
  startWorker(url);
  startWorker(url);
  const [local, spread, data] = [tempFolder(), tempFolder(), benchmarkFlags()];
  const study = [
    "study",
    "sapo",
    ...data,
    ...LEARNING,
    "--warm-start",
    2,
    "--seeds",
    "1,2",
    "--arms",
    "grpo,rag",
  ];
  const scores = ({ arms }) => arms.map(({ trainingSeconds, ...arm }) => arm);
  const here = await json([...study, "--out", local]);
  expect(scores(await json([...study, "--out", spread, "--cluster", url]))).toEqual(scores(here));

  const cell = (out, arm) => join(out, SMALL_MODEL.replace(/[^\w.-]+/g, "_"), arm, "seed-2");
  const { metadata, policy } = readJson(join(cell(spread, "grpo"), "config.json"));
  expect([metadata.data, metadata.adapter, policy.model]).toEqual([
    data[1],
    join(cell(spread, "warm-start"), "adapter"),
    SMALL_MODEL,
  ]);
  expect(filesOf(spread).filter((text) => text.includes("proj-worker"))).toEqual([]);
  // Other questions, on which the finished runs are only tested.
  const trained = readFileSync(join(cell(spread, "grpo"), "metrics.jsonl"), "utf8");
  expect(await json([...study, "--out", spread, "--cluster", url, "--limit", 2])).toMatchObject({
    finished: 4,
  });
  expect(readFileSync(join(cell(spread, "grpo"), "metrics.jsonl"), "utf8")).toBe(trained);

  const passages = Array.from({ length: 400 }, (_, i) => ({ id: `p${i}`, contents: `Town ${i} sells tea.` }));
  const index = ["index", "--corpus", fileWith("corpus.jsonl", asLines(passages)), "--encoder", ENCODER];
  const [built, sent] = [tempFolder(), tempFolder()];
  await Promise.all([json([...index, "--out", built]), json([...index, "--out", sent, "--cluster", url])]);
  expect(filesOf(sent)).toEqual(filesOf(built));
});

it("a library's trainer works with a worker's own module, over TLS", async () => {
  const folder = tempFolder();
  const tls = { cert: join(folder, "cert.pem"), key: join(folder, "key.pem") };
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=redis".split(
    " ",
  );
  const files = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", tls.cert, "-keyout", tls.key];
  execFileSync("openssl", [...request, ...files], { stdio: "ignore" });
  const { url } = await startRedis({ tls, password: PASSWORD });
  const env = { NODE_EXTRA_CA_CERTS: tls.cert };
  const examples = join(ROOT, "packages/cluster/examples");
  startWorker(url, ["--environment", join(examples, "brevity.mjs")], { env });
  const output = execFileSync(
    process.execPath,
    [join(examples, "train.mjs"), SMALL_MODEL, tempFolder(), url],
    {
      env: { ...process.env, ...env },
    },
  );
  expect(JSON.parse(output)).toMatchObject({ step: 3 });

  const untrusting = await start(["worker", "--cluster", url]).ended;
  expect([untrusting.code, untrusting.stderr]).toEqual([2, expect.stringMatching(/self.signed certificate/)]);
});

it("says at once that there is no Redis, that the password is wrong, or that it waits for a worker", async () => {
  const { url } = await startRedis({ password: PASSWORD });
  const training = (address) => start(trainArgs(chats(), tempFolder(), "--cluster", address));
  for (const [address, message] of [
    [`redis://127.0.0.1:${await freePort()}`, "Cannot reach Redis"],
    [url.replace("open", "shut"), "wants a password"],
  ]) {
    const { code, stderr } = await training(address).ended;
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(stderr).not.toContain("sesame");
  }

  const { child, ended } = training(url);
  child.stderr.on(
    "data",
    (data) => String(data).includes("Waiting up to 60 seconds") && child.kill("SIGINT"),
  );
  expect(await ended).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Stopped and saved at step 0"),
  });
});
