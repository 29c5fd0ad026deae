// GRPO against SAPO on a real model: the second-query task, over seeds, updates a batch and learning rates. All runs start
// from one warm start, and each takes a few minutes of one core. It resumes, also from its summary alone.
//
//   npm run setup && node tools/second-query/study.mjs --data open-qa [--seeds 8] [--updates 1,4,8] [--rates 6e-4,2e-3]
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { changeInterval, mean, sum } from "../../packages/core/dist/index.js";
import {
  describeEstimate,
  inLanes,
  inRepository,
  json,
  packScores,
  printTable,
  resultsFile,
  unpackScores,
} from "../measurements.mjs";

const WEIGHTS = { grpo: 0, sapo: 0.1 };
/** Eight updates need eight groups, to have one each. */
const BATCH = ["--groups", 8, "--steps", 35];
const LAST_STEPS = 5;
const { values } = parseArgs({
  options: {
    data: { type: "string" },
    seeds: { type: "string", default: "8" },
    updates: { type: "string", default: "1,4,8" },
    rates: { type: "string", default: "6e-4,2e-3" },
    lanes: { type: "string", default: "2" },
    out: { type: "string", default: "runs/second-query" },
  },
});
const measure = resultsFile(join(values.out, "summary.json"));
const seeds = Array.from({ length: Number(values.seeds) }, (_, i) => i + 1);
const settings = values.rates
  .split(",")
  .flatMap((rate) => values.updates.split(",").map((updates) => ({ rate, updates })));

/** What the table needs of a run. */
async function run(name, ...flags) {
  const out = join(values.out, name);
  rmSync(out, { recursive: true, force: true });
  const script = inRepository("tools/second-query/run.mjs");
  const { recall, driftShare, entropy, seconds } = await json(
    process.execPath,
    script,
    "--data",
    values.data,
    "--out",
    out,
    ...flags,
  );
  return {
    recall: packScores(recall),
    drift: mean(driftShare.filter((share) => share !== null)),
    lastEntropy: mean(entropy.slice(-LAST_STEPS)),
    minutes: sum(seconds) / 60,
  };
}
const recallOf = ({ recall }) => unpackScores(recall);

const adapter = join(values.out, "warm-start", "adapter");
const warm = await measure("warm-start", () => run("warm-start"));
if (!existsSync(adapter)) await run("warm-start");
function cell({ rate, updates, objective, seed }) {
  // With one update a batch every ratio is 1, so SAPO's run would be GRPO's.
  const name = updates === "1" ? "grpo" : objective;
  const flags = ["--rate", rate, "--updates", updates, "--sapo-weight", WEIGHTS[name], "--seed", seed];
  const key = `${name}-${rate}-${updates}-${seed}`;
  return measure(key, () => run(key, "--adapter", adapter, ...BATCH, ...flags));
}

const objectivesAt = ({ updates }) => (updates === "1" ? ["grpo"] : Object.keys(WEIGHTS));
await inLanes(
  Number(values.lanes),
  seeds.flatMap((seed) =>
    settings.flatMap((setting) =>
      objectivesAt(setting).map((objective) => ({ ...setting, objective, seed })),
    ),
  ),
  cell,
);

/** A row of the table. Where it has several settings, a seed's score on a question is its mean over them. */
async function compare(labels, pooled) {
  const runsOf = (objective, seed) =>
    Promise.all(pooled.map((setting) => cell({ ...setting, objective, seed })));
  const sides = await Promise.all(
    Object.keys(WEIGHTS).map((objective) => Promise.all(seeds.map((seed) => runsOf(objective, seed)))),
  );
  const both = (figure) => sides.map((side) => mean(side.flat().map(figure)).toFixed(3)).join(", ");
  function byQuestion(runs) {
    const scores = runs.map(recallOf);
    return scores[0].map((_, question) => mean(scores.map((own) => own[question])));
  }
  return [
    ...labels,
    both(({ drift }) => drift),
    both(({ lastEntropy }) => lastEntropy),
    both((one) => mean(recallOf(one))),
    describeEstimate(changeInterval(...sides.map((side) => side.map(byQuestion)))),
  ];
}

const rows = [];
for (const setting of settings) rows.push(await compare([setting.rate, setting.updates], [setting]));
const differing = settings.filter((setting) => objectivesAt(setting).length > 1);
if (differing.length > 1) rows.push(await compare(["All", "Several"], differing));
console.log(
  `Recall after the warm start: ${mean(recallOf(warm)).toFixed(3)}. Pairs are GRPO's and SAPO's.\n`,
);
printTable(["Learning rate", "Updates a batch", "Drift", "Last entropy", "Recall", "SAPO's change"], rows);
