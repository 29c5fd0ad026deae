/** Opens what released versions wrote. If a change fails here, mend the reader and leave the examples as they are. */
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { evaluateAgent, loadAgent, runStudy, trainAgent } from "@proj/agents";
import { readRunConfig } from "@proj/grpo";
import { MemoryBank } from "@proj/memory-qa";
import { loadEncoder, loadPolicy } from "@proj/models";
import { openIndex } from "@proj/retrieval";
import { SkillLibrary } from "@proj/skill-library";
import { expect, it, onTestFinished, vi } from "vitest";
import { chats, fileWith, fixture, readJson, readRows, SMALL_MODEL, tempFolder } from "#test-support";
import { json } from "./cli.test-util.js";

/** A copy of the examples that `tools/store-formats.mjs` wrote, with its paths filled in. */
function examples() {
  const here = tempFolder();
  cpSync(fixture("formats/v1"), here, { recursive: true });
  const inJson = (path) => JSON.stringify(path).slice(1, -1);
  for (const name of readdirSync(here, { recursive: true }).filter((name) => name.endsWith(".json"))) {
    edit(join(here, name), (text) =>
      text.replaceAll("$HERE", inJson(here)).replaceAll("$FIXTURES", inJson(fixture())),
    );
  }
  cpSync(SMALL_MODEL, join(here, "qwen3"), { recursive: true });
  return here;
}

function edit(path, change) {
  writeFileSync(path, change(readFileSync(path, "utf8")));
}

async function encoder(options) {
  const loaded = await loadEncoder({ model: fixture("encoders/bert"), ...options });
  onTestFinished(() => loaded.dispose());
  return loaded;
}

it("a run goes on from its checkpoint, keeps its logs, and gives its report", async () => {
  const here = examples();
  const run = join(here, "run");
  const logs = () =>
    ["metrics", "episodes", "validation"].map((name) => readRows(join(run, `${name}.jsonl`)));
  const before = logs();
  const resumed = await json(["train", "bridge", "--resume", "--steps", 2, "--out", run], { cwd: here });
  expect(resumed).toMatchObject({ step: 2, report: join(run, "report.html") });
  // The rows hold times, so a run that began again would not repeat them.
  expect(logs()[0]).toEqual([before[0][0], expect.objectContaining({ step: 2 })]);
  expect(logs().map((rows, i) => rows.slice(0, before[i].length))).toEqual(before);
});

const TOOLS = fixture("formats/inputs/tools.mjs");

async function ask(options, request) {
  const agent = await loadAgent({ precision: "fp32", allow: [TOOLS], ...options });
  return agent.ask({ question: "What pet has Ann in Arvik?", ...request }).finally(agent.close);
}

it.each(["memory-qa", "memory-manager", "search", "skills"])(
  "a run of %s answers as it did, resumes, and is then the same agent in the new format",
  async (agent) => {
    const run = join(examples(), "runs", agent);
    const { prompt, ...rest } = readJson(`${run}.asked.json`);
    // The search agent's stored reply has no tags, and such a reply is now the answer.
    const answer = agent === "search" ? rest.turns[0].action : rest.answer;
    expect(await ask({ run })).toMatchObject({ prompt, ...rest, answer });

    const [first] = readRows(join(run, "metrics.jsonl"));
    await trainAgent({ agent, out: run, resume: true, steps: 2, allow: [TOOLS] });
    expect(readRows(join(run, "metrics.jsonl"))).toEqual([first, expect.objectContaining({ step: 2 })]);
    expect(await readRunConfig(run)).toMatchObject({ version: 2, metadata: { agent } });
    expect(await ask({ run })).toMatchObject({ prompt });
    await trainAgent({ agent, out: run, resume: true, steps: 3 });
  },
);

it("a manager's run resumes with the reward that it had, which does not pay for forgetting", async () => {
  const out = join(examples(), "runs/memory-manager");
  await trainAgent({ agent: "memory-manager", out, resume: true, steps: 2 });
  expect((await readRunConfig(out)).metadata.payForgetting).toBe(false);
});

it("a run that Ctrl-C stopped goes on towards its stored number of steps", async () => {
  const out = join(examples(), "runs/unfinished");
  const [stop, events] = [new AbortController(), []];
  const onProgress = (event) => event.type === "step" && events.push(event) && stop.abort();
  await trainAgent({ agent: "memory-qa", out, resume: true, signal: stop.signal, onProgress });
  expect(events).toMatchObject([{ steps: 1000, metrics: { step: 2 } }]);
});

it("a run resumes where its untouched files are now read otherwise, and not where they have changed", async () => {
  const here = examples();
  const [out, corpus] = [join(here, "runs/memory-qa"), join(here, "chats.csv")];
  cpSync(fixture("formats/inputs/chats.csv"), corpus);
  await setTimeout(20);
  const { data, metadata, ...config } = readJson(join(out, "config.json"));
  const misread = { ...config, data: { ...data, conversations: "0" }, metadata: { ...metadata, corpus } };
  const resume = () => trainAgent({ agent: "memory-qa", out, resume: true, onProgress() {} });
  writeFileSync(join(out, "config.json"), JSON.stringify(misread));
  expect(await resume()).toMatchObject({ step: 1 });

  writeFileSync(join(out, "config.json"), JSON.stringify(misread));
  edit(corpus, (text) => text.replace("cat", "dog"));
  await expect(resume()).rejects.toThrow("the conversations changed");
});

it("a run on a log that is now several histories resumes as one, once the user says so", async () => {
  const out = join(examples(), "runs/memory-qa");
  const lines = readFileSync(fixture("formats/inputs/chats.csv"), "utf8").trim().split("\n");
  const corpus = fileWith("chats.csv", lines.map((line, i) => `${line},${i ? i % 2 : "ticket"}`).join("\n"));
  const resume = (more) =>
    trainAgent({ agent: "memory-qa", out, corpus, resume: true, onProgress() {}, ...more });
  await expect(resume()).rejects.toThrow('set `ownerColumn` to "none"');
  expect(await resume({ ownerColumn: "none" })).toMatchObject({ step: 1 });
});

it("a run keeps its prompt for another kind of chats, with or without its episodes", async () => {
  const run = join(examples(), "runs/memory-qa");
  expect((await ask({ run, corpus: chats() }, { conversation: "chat-0" })).prompt).toContain("Not mentioned");
  rmSync(join(run, "episodes.jsonl"));
  expect((await ask({ run, corpus: chats() }, { conversation: "chat-0" })).prompt).toContain("Not mentioned");
});

it("a run's training questions are left out of a copy of its data", async () => {
  const data = fileWith("copy.csv", readFileSync(fixture("formats/inputs/questions.csv")));
  const run = join(examples(), "runs/search");
  expect(await evaluateAgent({ run, data })).toMatchObject({ count: 1, leftOut: 3 });
});

it("a run's adapters load over their models", async () => {
  const run = join(examples(), "run");
  const policy = await loadPolicy({ model: SMALL_MODEL, adapter: join(run, "adapter") });
  onTestFinished(() => policy.dispose());
  expect(policy.describe().lora).toEqual((await readRunConfig(run)).policy.lora);
  expect((await encoder({ queryAdapter: join(run, "retriever") })).adapterFingerprint).toMatch(
    /^[\da-f]{16}$/,
  );
});

it("a study finds its runs finished, and gives the same summary and a report", async () => {
  const here = examples();
  const stored = readJson(join(here, "study/study.json"));
  const result = join(here, "study/qwen3/grpo/seed-1/result-test.json");
  // A result that was written again would lose this.
  edit(result, (text) => `${text}\n`);
  const [data, config] = ["questions.csv", "settings.yaml"].map((name) => fixture("formats/inputs", name));
  const flags = "--model qwen3 --index index --arms warm-start,grpo --seeds 1 --retriever bm25 --out study";
  const { report } = await json(["study", "sapo", "--data", data, "--config", config, ...flags.split(" ")], {
    cwd: here,
  });
  expect(readFileSync(result, "utf8")).toMatch(/\n$/);
  expect(readJson(join(here, "study/study.json"))).toMatchObject({
    arms: stored.arms,
    claims: stored.claims,
  });
  expect(readFileSync(join(here, report), "utf8")).toContain("RL beats the warm start");
});

it("an index has its passages, terms and vectors", async () => {
  const index = await openIndex({ folder: join(examples(), "index") });
  onTestFinished(() => index.close());
  for (const kind of ["bm25", "dense"]) {
    const retriever = await index.retriever({ kind, encoder: await encoder() });
    for (const [town, goods] of Object.entries({
      Arvik: "salt",
      Belby: "wool",
      Cordal: "tea",
      Dunton: "iron",
    })) {
      const text = `"${town}"\n${town} sells ${goods}.`;
      const { hits } = await retriever.search({ query: text, topK: 1 });
      expect(hits).toMatchObject([{ id: town.toLowerCase(), text }]);
    }
  }
});

it("a bank has its memories, their vectors and its next id", async () => {
  const loaded = await encoder();
  const embed = vi.spyOn(loaded, "embed");
  const bank = await MemoryBank.open({ path: fixture("formats/v1/bank.jsonl"), encoder: loaded });
  expect(await bank.search({ owner: "zoe", query: "café", topK: 3 })).toMatchObject([
    { id: "m1", speaker: "Zoë", date: "2023-05-08", text: "I opened my café." },
    { id: "m3", text: "I live in Linz." },
  ]);
  expect(embed.mock.calls.flatMap(([{ texts }]) => texts)).toEqual(["café"]);
  expect(bank.add({ text: "More." }).id).toBe("m4");
});

it("a library has its skills", async () => {
  const source = "function twice(n) {\n  return 2 * n;\n}";
  expect((await SkillLibrary.load({ path: fixture("formats/v1/skills.json") })).list()).toEqual([
    { name: "twice", scenario: "double", taskId: "t1", instruction: "Double 2.", source },
  ]);
});

it.each([
  ["run/config.json", (here) => readRunConfig(join(here, "run"))],
  ["run/retriever/base_encoder.json", (here) => encoder({ queryAdapter: join(here, "run/retriever") })],
  [
    "study/study.json",
    (here) => runStudy({ study: "sapo", out: join(here, "study"), signal: AbortSignal.abort() }),
  ],
  ["index/index.json", (here) => openIndex({ folder: join(here, "index") })],
  ["bank.jsonl", (here) => MemoryBank.open({ path: join(here, "bank.jsonl") })],
  ["skills.json", (here) => SkillLibrary.load({ path: join(here, "skills.json") })],
])("%s of a later version is refused", async (name, open) => {
  const here = examples();
  edit(join(here, name), (text) => text.replace(/"version": ?1/, '"version": 99'));
  await expect(open(here)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(/Upgrade/),
  });
});
