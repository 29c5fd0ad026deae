// Does a model of the paper's size learn to search from its answers' reward alone, with no lessons? It may search once, so its
// mean number of searches is the share of episodes with a valid one. It resumes.
//
//   npm run setup && node tools/search-unaided.mjs --data open-qa [--model NAME] [--rate 1e-4] [--steps 270] [--threads 1] [--out FOLDER]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { changeInterval, mean, sum } from "../packages/core/dist/index.js";
import {
  bench,
  describeEstimate,
  packScores,
  printTable,
  readRows,
  resultsFile,
  unpackScores,
} from "./measurements.mjs";

const SCORES = ["searches", "wrongForm", "em"];
const STEPS_IN_A_COLUMN = 30;
const { values } = parseArgs({
  options: {
    data: { type: "string" },
    model: { type: "string", default: "HuggingFaceTB/SmolLM2-1.7B-Instruct" },
    rate: { type: "string", default: "1e-4" },
    threads: { type: "string", default: "1" },
    steps: { type: "string", default: "270" },
    out: { type: "string", default: "runs/search-unaided" },
  },
});
const { data, model, rate, steps, threads, out } = values;
const run = join(out, rate);
const measure = resultsFile(join(out, "summary.json"));

const shared = [
  ...["search", "--data", data, "--corpus", join(data, "corpus.jsonl"), "--retriever", "bm25"],
  ...["--weights", "int8", "--threads", threads, "--max-memory", "7GB"],
];
// Search-R1's protocol, cut down to what one core can train.
const protocol = [
  ...["--model", model, "--preset", "search-r1", "--no-think", "--max-searches", 1],
  ...["--top-k", 2, "--observation-tokens", 300, "--max-tokens", 32],
];
const learning = [
  ...["--reward", "f1", "--group-size", 8, "--groups-per-step", 4],
  ...["--learning-rate", rate, "--steps", steps, "--eval-every", 0],
];

const eachScore = (rows, scoreOf) =>
  Object.fromEntries(SCORES.map((name) => [name, packScores(rows.map((row) => scoreOf(row, name)))]));

/** Each score of each step's sampled episodes. */
const training = await measure(`${rate}: training`, async () => {
  await bench("train", ...shared, ...protocol, ...learning, "--out", run, "--resume");
  const rows = readRows(join(run, "metrics.jsonl"));
  const minutes = sum(rows.map(({ seconds }) => seconds)) / 60;
  return { minutes, ...eachScore(rows, (row, name) => row[`rewards/${name}`]) };
});

/** Each score of each test question's greedy episode. */
function test(name, ...flags) {
  return measure(`${name}: test`, async () => {
    const predictions = join(out, `${name}.jsonl`);
    await bench("eval", ...shared, ...flags, "--limit", 350, "--predictions", predictions);
    return eachScore(readRows(predictions), (row, score) => row[score]);
  });
}

const tests = await Promise.all([test("untrained", ...protocol), test(rate, "--run", run)]);
const columnStarts = Array.from(
  { length: Math.ceil(steps / STEPS_IN_A_COLUMN) },
  (_, i) => i * STEPS_IN_A_COLUMN,
);
printTable(
  ["From step", ...columnStarts.map((start) => start + 1), "Test"],
  SCORES.map((name) => {
    const curve = unpackScores(training[name]);
    const [before, after] = tests.map((scores) => unpackScores(scores[name]));
    return [
      name,
      ...columnStarts.map((start) => mean(curve.slice(start, start + STEPS_IN_A_COLUMN)).toFixed(2)),
      `${mean(before).toFixed(3)} to ${mean(after).toFixed(3)}: ${describeEstimate(changeInterval([before], [after]))}`,
    ];
  }),
);
