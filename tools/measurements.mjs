// What the long-running scripts share: running a command for its JSON, a results file that lets them resume, and generated text.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const inRepository = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export async function run(command, args, options) {
  const { stdout } = await promisify(execFile)(command, args.map(String), { maxBuffer: 1e8, ...options });
  return stdout;
}

export const json = async (command, ...args) => JSON.parse(await run(command, args));

export const bench = (...args) =>
  json(process.execPath, inRepository("apps/bench/dist/cli.js"), ...args, "--json");

/** Does the work for each item, `lanes` at a time. */
export async function inLanes(lanes, items, work) {
  const queue = [...items];
  const worker = async () => {
    while (queue.length > 0) await work(queue.shift());
  };
  await Promise.all(Array.from({ length: lanes }, worker));
}

export const readRows = (path) =>
  readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Flags under which two commands fit side by side on two cores. */
export const ONE_CORE = ["--threads", 1, "--max-memory", "7GB"];

/** What `eval` says of a run, with its predictions as `rows`. They are kept in the run, as `NAME.jsonl`. */
export async function testRun(agent, folder, { name = "test", flags = [] } = {}) {
  const predictions = join(folder, `${name}.jsonl`);
  const summary = await bench(
    "eval",
    agent,
    "--run",
    folder,
    ...flags,
    ...ONE_CORE,
    "--predictions",
    predictions,
  );
  return { ...summary, rows: readRows(predictions) };
}

/** The time that these logs of a run account for. */
export const minutesIn = (folder, logs) =>
  logs
    .flatMap((log) => readRows(join(folder, `${log}.jsonl`)))
    .reduce((total, { seconds }) => total + seconds, 0) / 60;

/** Gives `measure(name, work)`, which does the work only if the file has no result of that name yet. */
export function resultsFile(path) {
  const results = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
  const rounded = (_, value) =>
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
  return async (name, work) => {
    if (name in results) return results[name];
    console.error(`Measuring: ${name}`);
    results[name] = await work();
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${JSON.stringify(results, rounded, 1)}\n`);
    return results[name];
  };
}

/** Each question's score as text, since a results file would give every number a line of its own. */
export const packScores = (scores) => scores.map((score) => Number(score.toFixed(2))).join(" ");
export const unpackScores = (text) => text.split(" ").map(Number);

export function printTable(head, rows) {
  console.log(
    `${[head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`,
  );
}

const VOCABULARY = 1_000_000;

/** Texts whose word of rank r has a chance near 1/r. None is a stop word, so the commonest are in nearly every passage. */
export function texts(seed, words) {
  let state = seed;
  const word = () => {
    state = (state * 48_271) % 2_147_483_647;
    return `w${Math.floor(VOCABULARY ** (state / 2_147_483_647)).toString(36)}`;
  };
  return () => Array.from({ length: words }, word).join(" ");
}

export async function timed(work) {
  const start = performance.now();
  return [await work(), performance.now() - start];
}

/** "0.053 (0.009 to 0.097)". */
export const describeEstimate = ({ mean, interval }) =>
  `${mean.toFixed(3)} (${interval.map((end) => end.toFixed(3)).join(" to ")})`;
