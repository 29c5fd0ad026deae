// Compares ways to train the memory agent, on the folds of `memory-folds.mjs`. It resumes.
//
//   npm run setup && node tools/memory-pilots.mjs --data locomo10.json [--arms "warm;cosine"] [--out FOLDER]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { changeInterval, mean } from "../packages/core/dist/index.js";
import { describeEstimate, packScores, printTable, resultsFile, unpackScores } from "./measurements.mjs";
import { openFolds } from "./memory-folds.mjs";

const RL = { steps: 80, learningRate: 2e-4, schedule: "cosine" };
/** The first arm is what the others are compared with. */
const ARMS = {
  warm: {},
  "warm, any speaker": { favourNamed: false },
  "warm, three epochs": { warmStartEpochs: 3 },
  "warm, evidence shown": { lessonsNeedEvidence: true, warmStartEpochs: 2 },
  cosine: RL,
  "evidence shown": { ...RL, trainsOn: (evidenceShown) => evidenceShown > 0 },
  "official F1": { ...RL, reward: "f1" },
  gentle: { ...RL, learningRate: 5e-5, groupSize: 16, temperature: 0.6 },
  "48 lessons": { ...RL, lessons: 48 },
};

const { values } = parseArgs({
  options: {
    data: { type: "string" },
    arms: { type: "string", default: Object.keys(ARMS).join(";") },
    out: { type: "string", default: "runs/memory-pilots" },
  },
});
const measure = resultsFile(join(values.out, "summary.json"));
const { folds, playFold } = await openFolds(values.data);
const f1On = async (fold, arm) =>
  packScores((await playFold(fold, arm, join(values.out, "latest"))).map(({ f1 }) => f1));

const rows = [];
for (const name of values.arms.split(";")) {
  const scores = [];
  for (const [i, fold] of folds.entries())
    scores.push(...unpackScores(await measure(`${name}: fold ${i}`, () => f1On(fold, ARMS[name]))));
  rows.push([name, scores]);
}
printTable(
  ["Arm", "F1", `Less "${rows[0][0]}"`],
  rows.map(([name, scores]) => [
    name,
    mean(scores).toFixed(3),
    describeEstimate(changeInterval([rows[0][1]], [scores])),
  ]),
);
