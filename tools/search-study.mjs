// What does RL add to the search agent's warm start, on the test questions? Each run is the default `train search` but for
// its arm's flags and int8 weights, which save a third of the time. It is made in two stages, so that the warm start is scored too.
// It resumes, and a later call adds to its summary.
//
//   npm run setup && node tools/search-study.mjs --data open-qa [--arms default,rag] [--seeds 0,1,2] [--lanes 2] [--out FOLDER]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { changeInterval, mean } from "../packages/core/dist/index.js";
import {
  bench,
  describeEstimate,
  inLanes,
  packScores,
  printTable,
  readRows,
  resultsFile,
  timed,
  unpackScores,
} from "./measurements.mjs";
import { copyQuestions, FIGURES, withoutGold } from "./search-questions.mjs";

const ARMS = {
  default: [],
  bare: [],
  rag: ["--search-mode", "rag", "--top-k", 4],
  "360M": ["--model", "HuggingFaceTB/SmolLM2-360M-Instruct"],
};
const STAGES = ["warm-start", "trained"];
const { values } = parseArgs({
  options: {
    data: { type: "string" },
    arms: { type: "string", default: Object.keys(ARMS).join() },
    seeds: { type: "string", default: "0,1,2" },
    lanes: { type: "string", default: "2" },
    out: { type: "string", default: "runs/search-study" },
  },
});
const { data, out } = values;
const [arms, seeds] = [values.arms.split(","), values.seeds.split(",")];
const measure = resultsFile(join(out, "summary.json"));
const own = (name) => join(out, name);
copyQuestions(join(data, "train"), own("bare/train"), { change: withoutGold });
for (const name of ["bare", "data"])
  copyQuestions(join(data, "test"), own(`${name}/test`), { sets: ["nq", "hotpotqa", "2wiki", "musique"] });
copyQuestions(join(data, "train"), own("data/train"));
const shared = [
  "search",
  "--corpus",
  join(data, "corpus.jsonl"),
  "--retriever",
  "bm25",
  "--threads",
  1,
  "--max-memory",
  "7GB",
  "--weights",
  "int8",
];

/** Each figure's score for each question. */
function stage(arm, seed, name) {
  return measure(`${arm}-${seed}: ${name}`, async () => {
    const run = own(`${arm}-${seed}-${name}`);
    const predictions = `${run}.jsonl`;
    const warmed = ["--adapter", own(`${arm}-${seed}-warm-start/adapter`), "--warm-start", 0];
    // The second stage validates the warm start, so the first need not.
    const unvalidated = ["--steps", 0, "--eval-every", 0];
    const flags = [...ARMS[arm], "--seed", seed, ...(name === "warm-start" ? unvalidated : warmed)];
    const questions = own(arm === "bare" ? "bare" : "data");
    const [, ms] = await timed(() =>
      bench("train", ...shared, "--data", questions, ...flags, "--out", run, "--resume"),
    );
    await bench("eval", ...shared, "--data", own("data"), "--run", run, "--predictions", predictions);
    const rows = readRows(predictions);
    const scores = FIGURES.map(({ column, scoresIn }) => [column, packScores(scoresIn(rows))]);
    return { minutes: ms / 60_000, ...Object.fromEntries(scores) };
  });
}

await inLanes(
  Number(values.lanes),
  seeds.flatMap((seed) => arms.map((arm) => [arm, seed])),
  async ([arm, seed]) => {
    for (const name of STAGES) await stage(arm, seed, name);
  },
);

/** A row of the table, for two sides that are each an arm and a stage. */
async function compare(label, ...sides) {
  const runs = await Promise.all(
    sides.map(([arm, name]) => Promise.all(seeds.map((seed) => stage(arm, seed, name)))),
  );
  const cells = FIGURES.map(({ column }) => {
    const scores = runs.map((side) => side.map((run) => unpackScores(run[column])));
    const [before, after] = scores.map((side) => mean(side.flat()).toFixed(3));
    return `${before} to ${after}: ${describeEstimate(changeInterval(...scores))}`;
  });
  return [label, ...cells];
}

const table = [];
for (const arm of arms) table.push(await compare(arm, ...STAGES.map((name) => [arm, name])));
for (const rival of arms.includes("default") ? arms.filter((arm) => arm !== "default") : [])
  table.push(await compare(`From ${rival} to default`, [rival, "trained"], ["default", "trained"]));
printTable(["Arm", ...FIGURES.map(({ column }) => column)], table);
