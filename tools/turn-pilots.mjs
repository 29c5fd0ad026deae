// Which ways of crediting a search pay, at equal machine time? The tiny model makes many seeds affordable. Every arm
// trains for the same seconds, and is scored on its validation questions. It resumes.
//
//   npm run setup && node tools/turn-pilots.mjs [--arms answer,evidence] [--seeds 8] [--seconds 15] [--out FOLDER]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { evaluateAgent } from "../packages/agents/dist/index.js";
import { changeInterval, mean } from "../packages/core/dist/index.js";
import {
  describeEstimate,
  packScores,
  printTable,
  readRows,
  resultsFile,
  unpackScores,
} from "./measurements.mjs";
import { trainForSeconds } from "./train-for-seconds.mjs";

const SHARED = { agent: "search", model: "tiny", threads: 1 };
const TRAINING = {
  allWeights: true,
  warmStart: 0,
  groupSize: 5,
  groupsPerStep: 16,
  maxTokens: 24,
  evalEvery: 0,
};
/** Each arm's options, and the arm that it is compared with. */
const ARMS = {
  answer: {},
  evidence: { than: "answer", options: { searchReward: "evidence" } },
};
const { values } = parseArgs({
  options: {
    arms: { type: "string", default: Object.keys(ARMS).join() },
    seeds: { type: "string", default: "8" },
    seconds: { type: "string", default: "15" },
    out: { type: "string", default: "runs/turn-pilots" },
  },
});
const measure = resultsFile(join(values.out, "summary.json"));
const seeds = Array.from({ length: Number(values.seeds) }, (_, i) => i + 1);

function pilot(arm, seed) {
  return measure(`${arm}-${seed}`, async () => {
    const { out, step } = await trainForSeconds(values.seconds, {
      ...SHARED,
      ...TRAINING,
      ...ARMS[arm].options,
      seed,
      out: join(values.out, `${arm}-${seed}`),
    });
    const { predictions } = await evaluateAgent({ run: out, split: "validation", threads: 1 });
    return {
      steps: step,
      em: packScores(readRows(predictions).map(({ em }) => em)),
    };
  });
}

async function scoresOf(arm) {
  const scores = [];
  for (const seed of seeds) scores.push(unpackScores((await pilot(arm, seed)).em));
  return scores;
}

const table = [];
for (const arm of values.arms.split(",")) {
  const { than } = ARMS[arm];
  const scores = await scoresOf(arm);
  const change = than && changeInterval(await scoresOf(than), scores);
  const compared = change && `${describeEstimate(change)} from ${than}`;
  table.push([arm, mean(scores.flat()).toFixed(3), compared ?? ""]);
}
printTable(["Arm", "EM", "Paired change"], table);
