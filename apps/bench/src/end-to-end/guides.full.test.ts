// Follows the manual's guides word for word, each in an empty folder. Only the models and the length of training are smaller.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { asLines, CORPUS, fixture, folderWith, ROOT, readJson, serving } from "#test-support";
import { CLI } from "./cli.test-util.js";

/** A folder comes before a hub name, so small random checkpoints stand in for the default models. */
const STAND_INS = {
  "HuggingFaceTB/SmolLM2-135M-Instruct": "models/qwen3",
  "HuggingFaceTB/SmolLM2-360M-Instruct": "models/qwen3",
  "intfloat/e5-small-v2": "encoders/bert",
  "sentence-transformers/all-MiniLM-L6-v2": "encoders/bert",
  "cross-encoder/ms-marco-MiniLM-L6-v2": "encoders/reranker",
};
const BRIEF = "--steps 1 --groups-per-step 1 --group-size 2 --max-tokens 48";
const TOWNS = Array.from({ length: 12 }, (_, i) => `Town${"abcdefghijkl"[i]}`);
const table = (row) => `question,answer\n${TOWNS.map(row).join("\n")}\n`;

function blocks(page, language) {
  const text = readFileSync(join(ROOT, "docs", page), "utf8");
  return Array.from(
    text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms")),
    ([, code]) => code,
  );
}

function newProject(files) {
  const folder = folderWith(files);
  for (const [name, standIn] of Object.entries(STAND_INS)) {
    cpSync(fixture(standIn), join(folder, name), { recursive: true });
    if (!standIn.startsWith("models")) continue;
    const config = join(folder, name, "config.json");
    writeFileSync(config, JSON.stringify({ ...readJson(config), max_position_embeddings: 4096 }));
  }
  return folder;
}

async function shell(cwd, script) {
  const env = { ...process.env, HF_HUB_OFFLINE: "1", XDG_CACHE_HOME: join(cwd, ".cache") };
  return (await promisify(execFile)("bash", ["-ec", script], { cwd, env })).stdout;
}

/** Runs a block of commands. `more` has the flags that are added to each `train`. */
function follow(folder, commands, more = "") {
  const shortened = `proj-bench() {
    if [ "$1" = train ]; then set -- "$@" ${BRIEF} ${more}; fi
    "${process.execPath}" "${CLI}" "$@"
  }`;
  return shell(folder, `${shortened}\n${commands}`);
}

const without = (pattern, commands) => commands.replace(new RegExp(`^.*${pattern}.*$`, "gm"), "");
const hasAdapter = (folder, run) =>
  existsSync(join(folder, "runs", run, "adapter/adapter_model.safetensors"));

it("your chats, and then the report and the adapter", async () => {
  const folder = newProject({
    "chats.csv": blocks("your-chats.md", "csv")[0],
    "questions.csv": table((town) => `Did Zoë move to ${town}?,Porto`),
  });
  expect(await follow(folder, blocks("your-chats.md", "sh")[0], "--warm-start 2")).toContain(
    "I moved to Porto",
  );

  await shell(folder, "cp -r runs/mine runs/a && cp -r runs/mine runs/b");
  await follow(folder, without("(--watch|tensorboard)", blocks("report.md", "sh")[0]));
  expect(readFileSync(join(folder, "everything.html"), "utf8")).toContain("Did Zoë move to");

  const [generate, , merge] = blocks("using-the-adapter.md", "sh");
  await follow(folder, generate + without("llama", merge));
  expect(existsSync(join(folder, "runs/mine/merged/model.safetensors"))).toBe(true);
});

it("your documents", async () => {
  // A random model writes no question that would be kept.
  const teacher = await serving(async (request, response) => {
    const { messages } = await json(request);
    const content = `What does ${TOWNS.find((town) => messages.at(-1).content.includes(town))} sell?`;
    response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }] }));
  });
  const pages = TOWNS.map((town) => [`manual/${town}.md`, `${town} is a town that sells rock salt.`]);
  const folder = newProject(Object.fromEntries(pages));
  const [assistant, update, search] = blocks("your-documents.md", "sh");
  await follow(
    folder,
    assistant,
    `--warm-start 2 --checker none --teacher ${teacher} --teacher-model double`,
  );

  writeFileSync(join(folder, "manual/limits.md"), "The body limit is one megabyte.");
  const query = "proj-bench retrieve --index runs/manual/index --retriever bm25 megabyte";
  expect(await follow(folder, update + query)).toContain("The body limit is one megabyte.");

  cpSync(join(folder, "manual"), join(folder, "docs"), { recursive: true });
  writeFileSync(
    join(folder, "questions.csv"),
    table((town) => `What does ${town} sell?,rock salt`),
  );
  await follow(folder, search.replaceAll(".xlsx", ".csv"), "--warm-start 2");
  expect(hasAdapter(folder, "docs")).toBe(true);
});

it("your rows", async () => {
  const chat = (town) => ({
    messages: [
      { role: "user", content: `Count ${town}.` },
      { role: "assistant", content: "1" },
    ],
  });
  const folder = newProject({
    "chats.jsonl": asLines(TOWNS.map(chat)),
    "problems.csv": table((_, i) => `What follows ${i}?,${i + 1}`),
  });
  const [imitate, ...reinforce] = blocks("your-rows.md", "sh")[0].split("\n");
  await shell(folder, imitate.replace("proj-bench", `"${process.execPath}" "${CLI}"`));
  expect(await follow(folder, reinforce.join("\n"))).toMatch(/number/);
});

it("your tools", async () => {
  const folder = newProject({ "tools.ts": blocks("your-tools.md", "ts")[0] });
  // A random model writes no skill that could be shown by name.
  const commands = blocks("your-tools.md", "sh")[0].replace("skills runs/tools buy", "skills runs/tools");
  await follow(folder, commands, "--warm-start 2 --max-turns 1");
  expect(hasAdapter(folder, "tools")).toBe(true);
});

it("BRIDGE on your corpus", async () => {
  const folder = newProject({
    "corpus.jsonl": CORPUS,
    "questions.csv": table((town) => `What does Arvik sell to ${town}?,salt`),
  });
  const commands = without("--model tiny", blocks("bridge.md", "sh")[0]);
  expect(await follow(folder, commands, "--warm-start 2")).toMatch(/\w+ sells \w+/);
});

it("your reward, and an agent in code", async () => {
  const folder = newProject({
    "reward.mts": blocks("your-reward.md", "ts")[0],
    "agent.mts": `${blocks("agents.md", "ts").at(-1)}
      console.log((await agent.ask({ question: "snow" })).prompt);`,
  });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(join(ROOT, "apps/bench/node_modules/@proj"), join(folder, "node_modules/@proj"));
  const tsx = join(ROOT, "node_modules/.bin/tsx");
  expect(await shell(folder, `"${tsx}" reward.mts && "${tsx}" agent.mts`)).toContain("Describe snow.");
  expect(hasAdapter(folder, "brief")).toBe(true);
});
