import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { fixture, ROOT, tempFolder } from "#test-support";

const CLI = join(ROOT, "apps/bench/dist/cli.js");
export const SMALL_MODEL = fixture("models/qwen3");

/** Starts the built command. `ended` gives its exit code and output. `wrapper` is a command to run it under. */
export function start(args, { env = {}, cwd = tempFolder(), wrapper = [] } = {}) {
  const [command, ...rest] = [...wrapper, process.execPath, CLI, ...args.map(String)];
  const child = spawn(command, rest, { cwd, env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) {
    child[name].on("data", (data) => {
      output[name] += data;
    });
  }
  return {
    child,
    ended: new Promise((resolve) => child.on("close", (code) => resolve({ code, ...output }))),
  };
}

export async function json(args, options) {
  const { code, stdout, stderr } = await start([...args, "--json"], options).ended;
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

export async function serving(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  onTestFinished(() => server.close());
  await once(server, "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

export function fileWith(name, contents) {
  const path = join(tempFolder(), name);
  writeFileSync(path, contents);
  return path;
}

/** Short chats in LoCoMo's layout. The answers list letters, so that a random model's replies earn uneven rewards. */
export function chats(count = 3) {
  const conversations = Array.from({ length: count }, (_, i) => ({
    sample_id: `chat-${i}`,
    conversation: {
      session_1_date_time: "1:56 pm on 8 May, 2023",
      session_1: ["I got a cat.", "I sold my boat."].map((text, turn) => ({
        speaker: `P${i}`,
        dia_id: `D1:${turn + 1}`,
        text,
      })),
    },
    qa: [
      {
        question: "What pet?",
        answer: [..."bcdefghijklmnopqrstuvwxyz"].join(" "),
        evidence: ["D1:1"],
        category: 4,
      },
      {
        question: "When was the boat sold?",
        answer: `May ${[..."bcdefghijklm0123456789"].join(" ")}`,
        evidence: ["D1:2"],
        category: 2,
      },
      { question: "What car?", adversarial_answer: "a van", evidence: [], category: 5 },
    ],
  }));
  return fileWith("chats.json", JSON.stringify(conversations));
}

export const trainArgs = (data, out, ...more) => [
  "train",
  "memory-qa",
  "--data",
  data,
  "--model",
  SMALL_MODEL,
  "--out",
  out,
  "--max-tokens",
  4,
  "--groups-per-step",
  2,
  "--group-size",
  16,
  ...more,
];
