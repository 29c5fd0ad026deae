import { spawn } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { benchmark, ROOT, SMALL_MODEL, tempFolder } from "#test-support";

export const CLI = join(ROOT, "apps/bench/dist/cli.js");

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

export const trainArgs = (data, out, ...more) => [
  "train",
  "memory-qa",
  "--preset",
  "plain",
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

export function benchmarkFlags() {
  const { data, corpus } = benchmark();
  return ["--data", data, "--corpus", corpus, "--top-k", 1, "--max-searches", 1];
}

/** A module for `train agent`, with one free reply and one under a schema. */
export const FETCHING_AGENT = `export const tasks = ["One", "Two"];
export async function run(content, { baseURL }) {
  const ask = async (more) => {
    const body = JSON.stringify({ messages: [{ role: "user", content }], ...more });
    return (await (await fetch(baseURL + "/chat/completions", { method: "POST", body })).json()).choices[0].message.content;
  };
  const digit = { type: "json_schema", json_schema: { schema: { type: "integer", minimum: 0, maximum: 9 } } };
  return (await ask()).length + Number(await ask({ response_format: digit }));
}`;

/** Starts `serve` on a free port, and waits until it says where. */
export function startServer(args, options) {
  const { child, ended } = start(["serve", "--port", 0, ...args], options);
  return new Promise((resolve, reject) => {
    ended.then(({ stderr }) => reject(new Error(stderr)));
    child.stderr.on("data", (data) => {
      const [url] = /http:\S+\/v1/.exec(data) ?? [];
      if (url) resolve({ url, child, ended });
    });
  });
}
