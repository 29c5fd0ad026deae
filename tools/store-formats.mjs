// Writes a small example of each stored format, which the tests then open in every later version.
// Give a new folder when a format's version goes up, and leave those of released versions as they are.
//
//   node tools/store-formats.mjs fixtures/formats/v2
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { MemoryBank } from "../packages/memory-qa/dist/index.js";
import { loadEncoder } from "../packages/models/dist/index.js";
import { SkillLibrary } from "../packages/skill-library/dist/index.js";
import { ROOT } from "./workspace.mjs";

if (!process.argv[2]) throw new Error("Name a new folder, such as fixtures/formats/v2.");
const out = resolve(process.argv[2]);
mkdirSync(out);
const fixtures = join(ROOT, "fixtures");
const encoder = join(fixtures, "encoders/bert");
// A study names its folders after the model, so that gets a name with no path in it.
const model = "qwen3";
cpSync(join(fixtures, "models", model), join(out, model), { recursive: true });
const cli = join(ROOT, "apps/bench/dist/cli.js");
const bench = (...args) => execFileSync(process.execPath, [cli, ...args], { cwd: out });

const inputs = join(fixtures, "formats/inputs");
bench("index", "--corpus", join(inputs, "corpus.csv"), "--encoder", encoder, "--out", "index");
const shared = [
  ...["--data", join(inputs, "questions.csv"), "--index", "index", "--model", model],
  ...["--config", join(inputs, "settings.yaml")],
];
// A BRIDGE run with a KL weight has every part that a checkpoint can have.
const bridge = "--kl-weight 0.1 --retriever-rank 1 --min-margin 0 --pool-size 2 --negatives 2";
bench("train", "bridge", ...shared, ...bridge.split(" "), "--out", "run");
bench("eval", "bridge", "--run", "run");
bench(
  "study",
  "sapo",
  ...shared,
  ..."--arms warm-start,grpo --seeds 1 --retriever bm25 --out study".split(" "),
);

const small = `--model ${model} --precision fp32 --max-memory 2GB --lora-rank 1 --lora-layers 1 --max-tokens 4`;
const short = `${small} --warm-start 2 --group-size 2 --groups-per-step 1`.split(" ");
const chats = ["--data", join(inputs, "chat-questions.csv"), "--corpus", join(inputs, "chats.csv")];
const passages = ["--data", join(inputs, "questions.csv"), "--corpus", join(inputs, "corpus.csv")];
const runs = {
  "memory-qa": ["--preset", "plain", ...chats, "--resolve-dates"],
  "memory-manager": chats,
  search: [...passages, "--search-mode", "rag"],
  skills: ["--data", join(inputs, "tools.mjs")],
};
for (const [agent, flags] of Object.entries(runs)) {
  const run = join("runs", agent);
  bench("train", agent, ...flags, ...short, "--steps", "1", "--out", run);
  const asked = bench("ask", agent, "--run", run, "--json", "What pet has Ann in Arvik?");
  writeFileSync(join(out, `${run}.asked.json`), asked);
}

const endless = [
  "train",
  "memory-qa",
  "--preset",
  "plain",
  ...chats,
  ...short,
  "--steps",
  "1000",
  "--out",
  "runs/unfinished",
];
const unfinished = spawn(process.execPath, [cli, ...endless], { cwd: out });
while (!existsSync(join(out, "runs/unfinished/metrics.jsonl"))) await setTimeout(1);
unfinished.kill("SIGINT");
await once(unfinished, "close");

const path = join(out, "bank.jsonl");
const bank = await MemoryBank.open({ path, create: true, encoder: await loadEncoder({ model: encoder }) });
bank.add({ owner: "zoe", speaker: "Zoë", date: "2023-05-08", text: "I opened my café." });
bank.delete({ owner: "zoe", id: bank.add({ owner: "zoe", text: "I sold the boat." }).id });
bank.add({ owner: "zoe", text: "I live in Linz." });
await bank.search({ owner: "zoe", query: "café", topK: 1 });
await bank.save({ path });

const library = new SkillLibrary();
const written = { scenario: "double", taskId: "t1", instruction: "Double 2." };
library.add([{ ...written, name: "twice", source: "function twice(n) {\n  return 2 * n;\n}" }]);
await library.save({ path: join(out, "skills.json") });

rmSync(join(out, model), { recursive: true });
// A report is made again from the rest. Paths become placeholders, which the tests fill in.
for (const name of readdirSync(out, { recursive: true })) {
  const file = join(out, name);
  if (name.endsWith(".html")) rmSync(file);
  if (!name.endsWith(".json")) continue;
  writeFileSync(file, readFileSync(file, "utf8").replaceAll(out, "$HERE").replaceAll(fixtures, "$FIXTURES"));
}
