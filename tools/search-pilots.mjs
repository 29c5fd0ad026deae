// Which way of training the search agent pays, at equal machine time? Every arm starts from one warm start, has one core for
// the same minutes, and is scored on training questions that were held out. No test question is read. It resumes.
//
//   npm run setup && node tools/search-pilots.mjs --data open-qa [--arms default,turn] [--minutes 15] [--seed 0] [--out FOLDER]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { mean, meanInterval } from "../packages/core/dist/index.js";
import {
  bench,
  benchFor,
  describeEstimate,
  inLanes,
  printTable,
  readRows,
  resultsFile,
} from "./measurements.mjs";
import { copyQuestions, FIGURES, withoutGold } from "./search-questions.mjs";

/** Each arm's departures from the defaults. A `bare` one trains on questions that name no gold passages. */
const ARMS = {
  default: { flags: [] },
  unguided: { flags: ["--guided-share", 0] },
  episode: { flags: ["--branch-from", 0] },
  turn: { flags: ["--branch-from", 0, "--credit", "turn"] },
  bare: { flags: [], bare: true },
};
const { values } = parseArgs({
  options: {
    data: { type: "string" },
    arms: { type: "string", default: Object.keys(ARMS).join() },
    minutes: { type: "string", default: "15" },
    lanes: { type: "string", default: "2" },
    seed: { type: "string", default: "0" },
    out: { type: "string", default: "runs/search-pilots" },
  },
});
const { data, seed, minutes, out } = values;
const measure = resultsFile(join(out, "summary.json"));

// A hundred questions of each training set are held out.
for (const part of ["train", "test"]) {
  const keeps = (_, i, { length }) => ((i + 1) % (length / 100) === 0) === (part === "test");
  copyQuestions(join(data, "train"), join(out, "data", part), { keeps });
  copyQuestions(join(data, "train"), join(out, "bare", part), { keeps, change: withoutGold });
}

const shared = ["search", "--corpus", join(data, "corpus.jsonl")];
shared.push("--retriever", "bm25", "--threads", 1, "--max-memory", "7GB");
const folderOf = (arm) => join(out, arm === "warm-start" ? `${arm}-${seed}` : `${arm}-${seed}-${minutes}`);
const training = (arm) => [
  "train",
  ...shared,
  "--data",
  join(out, ARMS[arm]?.bare ? "bare" : "data"),
  "--seed",
  seed,
  "--eval-every",
  0,
  "--out",
  folderOf(arm),
  "--resume",
];

async function answersOf(arm) {
  const file = `${folderOf(arm)}.jsonl`;
  await measure(`${folderOf(arm).slice(out.length + 1)}: scores`, async () => {
    const { byType } = await bench(
      "eval",
      ...shared,
      "--data",
      join(out, "data"),
      "--run",
      folderOf(arm),
      "--predictions",
      file,
    );
    return byType;
  });
  return readRows(file);
}

await measure(`warm-start-${seed}: training`, async () => {
  await bench(...training("warm-start"), "--steps", 0);
  return { steps: readRows(join(folderOf("warm-start"), "warm-start.jsonl")).length };
});
const start = ["--adapter", join(folderOf("warm-start"), "adapter"), "--warm-start", 0];
const answers = {};
await inLanes(
  Number(values.lanes),
  ["warm-start", ...values.arms.split(",").filter(Boolean)],
  async (arm) => {
    if (arm !== "warm-start") {
      await measure(`${arm}-${seed}-${minutes}: training`, async () => {
        await benchFor(60 * minutes, ...training(arm), ...start, ...ARMS[arm].flags);
        const rows = readRows(join(folderOf(arm), "metrics.jsonl"));
        return { steps: rows.length, noSignalShare: mean(rows.map(({ noSignalShare }) => noSignalShare)) };
      });
    }
    answers[arm] = await answersOf(arm);
  },
);

const table = [];
for (const arm of Object.keys(answers)) {
  const cells = [];
  for (const { column, scoresIn } of FIGURES) {
    const scores = (name) => scoresIn(answers[name]);
    const before = scores("warm-start");
    const { score, change } = await measure(`${arm}-${seed}-${minutes}: ${column}`, () => ({
      score: mean(scores(arm)),
      change: meanInterval(scores(arm).map((value, i) => value - before[i])),
    }));
    cells.push(
      `${score.toFixed(3)}${arm === "warm-start" ? "" : `, a change of ${describeEstimate(change)}`}`,
    );
  }
  table.push([arm, ...cells]);
}
printTable(["Arm", ...FIGURES.map(({ column }) => column)], table);
