// Which way of training the search agent pays, at equal machine time? Every arm and seed starts from one warm start, has the
// same minutes of one core, and is scored on training questions that were held out. No test question is read. It resumes.
//
//   npm run setup && node tools/search-pilots.mjs --data open-qa [--arms default,episode] [--minutes 15] [--seeds 0,1,2] [--out FOLDER]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { evaluateAgent, trainAgent } from "../packages/agents/dist/index.js";
import { changeInterval, mean } from "../packages/core/dist/index.js";
import {
  describeEstimate,
  packScores,
  printTable,
  readRows,
  resultsFile,
  unpackScores,
} from "./measurements.mjs";
import { copyQuestions, FIGURES, withoutGold } from "./search-questions.mjs";
import { trainForSeconds } from "./train-for-seconds.mjs";

/** Each arm's departures from the defaults, and the arm that it is compared with. A `bare` one trains on questions that name no gold passages. */
const ARMS = {
  default: { than: "warm-start" },
  unguided: { than: "default", options: { guidedShare: 0 } },
  bare: { than: "default", bare: true },
  episode: { than: "default", options: { branchFrom: 0 } },
};
const { values } = parseArgs({
  options: {
    data: { type: "string" },
    arms: { type: "string", default: Object.keys(ARMS).join() },
    minutes: { type: "string", default: "15" },
    seeds: { type: "string", default: "0,1,2" },
    out: { type: "string", default: "runs/search-pilots" },
  },
});
const { data, minutes, out } = values;
const seeds = values.seeds.split(",").map(Number);
const measure = resultsFile(join(out, "summary.json"));

// A hundred questions of each training set are held out.
for (const part of ["train", "test"]) {
  const keeps = (_, i, { length }) => ((i + 1) % (length / 100) === 0) === (part === "test");
  copyQuestions(join(data, "train"), join(out, "data", part), { keeps });
  copyQuestions(join(data, "train"), join(out, "bare", part), { keeps, change: withoutGold });
}

const shared = { data: join(out, "data"), threads: 1, maxMemory: "7GB" };
const training = {
  ...shared,
  agent: "search",
  corpus: join(data, "corpus.jsonl"),
  retriever: "bm25",
  weights: "int8",
  evalEvery: 0,
};

/** Trains into the folder of that name, and scores each held-out question. */
function pilot(name, train) {
  return measure(name, async () => {
    const { out: run, step } = await train(join(out, name));
    const answers = readRows((await evaluateAgent({ ...shared, run })).predictions);
    const figures = FIGURES.map(({ column, scoresIn }) => [column, packScores(scoresIn(answers))]);
    return { steps: step, ...Object.fromEntries(figures) };
  });
}

const warmStart = await pilot("warm-start", (out) =>
  trainAgent({ ...training, steps: 0, out, resume: true }),
);
const start = { adapter: join(out, "warm-start", "adapter"), warmStart: 0 };

function pilotOf(arm, seed) {
  if (arm === "warm-start") return warmStart;
  const { options, bare } = ARMS[arm];
  const departures = { ...options, ...(bare && { data: join(out, "bare") }) };
  return pilot(`${arm}-${seed}-${minutes}`, (out) =>
    trainForSeconds(60 * minutes, { ...training, ...start, ...departures, seed, out }),
  );
}

/** Each arm's pilots, in the order of the seeds. Every arm of a seed runs before the next seed. */
const arms = values.arms.split(",");
const pilots = Object.fromEntries(arms.flatMap((arm) => [ARMS[arm].than, arm]).map((arm) => [arm, []]));
for (const seed of seeds) {
  for (const arm of Object.keys(pilots)) pilots[arm].push(await pilotOf(arm, seed));
}

function compared(arm, column) {
  const [before, after] = [ARMS[arm].than, arm].map((name) =>
    pilots[name].map((scores) => unpackScores(scores[column])),
  );
  return `${mean(after.flat()).toFixed(3)}, a change of ${describeEstimate(changeInterval(before, after))}`;
}

printTable(
  ["Arm", "Compared with", ...FIGURES.map(({ column }) => column)],
  arms.map((arm) => [arm, ARMS[arm].than, ...FIGURES.map(({ column }) => compared(arm, column))]),
);
