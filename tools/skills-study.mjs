// SAGE's own part, on the simulated world's test. Each run is the default `train skills` but for its arm's flags and int8 weights.
// RL starts from another arm's adapter, so that the warm start is made once and scored too. It resumes, and needs only its summary
// to skip the arms that are finished, so a study of many hours can be shared between machines.
//
//   npm run setup && node tools/skills-study.mjs [--arms supervised,sage] [--seeds 0,1,2] [--lanes 2] [--out FOLDER]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { changeInterval, mean } from "../packages/core/dist/index.js";
import {
  bench,
  describeEstimate,
  inLanes,
  minutesIn,
  ONE_CORE,
  packScores,
  printTable,
  resultsFile,
  testRun,
  unpackScores,
} from "./measurements.mjs";

const LESSONS_ONLY = ["--steps", 0];
const NO_LIBRARY = ["--skill-retrieval", "none"];
const OUTCOME = ["--skill-reward", "outcome"];
const ARMS = {
  supervised: { flags: LESSONS_ONLY },
  sage: { from: "supervised", flags: [] },
  "outcome-reward": { from: "supervised", flags: OUTCOME },
  "supervised-alone": { flags: [...LESSONS_ONLY, ...NO_LIBRARY] },
  "grpo-alone": { from: "supervised-alone", flags: [...OUTCOME, ...NO_LIBRARY] },
};
const TYPES = ["test-seen", "test-normal", "test-challenge"];
const SCORES = ["tgc", "sgc"];

const { values } = parseArgs({
  options: {
    arms: { type: "string", default: Object.keys(ARMS).join() },
    seeds: { type: "string", default: "0,1,2" },
    lanes: { type: "string", default: "2" },
    out: { type: "string", default: "runs/skills-study" },
  },
});
const [arms, seeds] = [values.arms.split(","), values.seeds.split(",")];
const measure = resultsFile(join(values.out, "summary.json"));

async function train(arm, seed) {
  const { from, flags } = ARMS[arm];
  const warmed = from ? ["--adapter", join((await train(from, seed)).run, "adapter"), "--warm-start", 0] : [];
  const run = join(values.out, `${arm}-${seed}`);
  const training = ["--seed", seed, "--weights", "int8", ...warmed, ...flags, ...ONE_CORE];
  const { best } = await bench("train", "skills", ...training, "--out", run, "--resume");
  return { run, best };
}

const trainAndTest = (arm, seed) =>
  measure(`${arm}, seed ${seed}`, async () => {
    const { run, best } = await train(arm, seed);
    const { byType, rows } = await testRun("skills", run);
    const logs = ARMS[arm].from ? ["metrics", "validation"] : ["warm-start"];
    const scoresOf = (type, score) =>
      packScores(rows.flatMap((row) => (row.type === type ? (row[score] ?? []) : [])));
    const scores = TYPES.flatMap((type) =>
      SCORES.map((score) => [`${type} ${score}`, scoresOf(type, score)]),
    );
    return {
      best,
      minutes: minutesIn(run, logs),
      byType,
      ...Object.fromEntries(scores),
    };
  });

await inLanes(Number(values.lanes), seeds, async (seed) => {
  for (const arm of arms) await trainAndTest(arm, seed);
});

/** For each seed, the score of each task of these types, or in SGC of each scenario. */
async function scoresIn(arm, types, score) {
  const runs = await Promise.all(seeds.map((seed) => trainAndTest(arm, seed)));
  return runs.map((run) => types.flatMap((type) => unpackScores(run[`${type} ${score}`])));
}

const COLUMNS = [...TYPES.map((type) => [[type], "tgc"]), ...SCORES.map((score) => [TYPES, score])];
const rowOf = async (label, cell) => [
  label,
  ...(await Promise.all(COLUMNS.map((column) => cell(...column)))),
];
const table = [];
for (const arm of arms)
  table.push(await rowOf(arm, async (...column) => mean((await scoresIn(arm, ...column)).flat()).toFixed(3)));
for (const rival of arms.includes("sage") ? arms.filter((arm) => arm !== "sage") : [])
  table.push(
    await rowOf(`sage less ${rival}`, async (...column) =>
      describeEstimate(changeInterval(await scoresIn(rival, ...column), await scoresIn("sage", ...column))),
    ),
  );
printTable(["Arm", ...TYPES, "All", "All, in SGC"], table);
