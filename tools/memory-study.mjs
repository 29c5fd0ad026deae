// The default memory agent on LoCoMo's test, after its warm start and after RL, over several seeds. It resumes.
// With LongMemEval's file, each run is also tested on both benchmarks with leave to decline.
// Each of `--variants` is further flags for `train`, and is compared with the one before it and with the default.
//
//   npm run setup && node tools/memory-study.mjs --data locomo10.json [--longmemeval oracle.json] [--seeds 0,1,2] [--model NAME]
//     [--variants="--memories 5;--second-query"] [--out FOLDER]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { changeInterval, mean, sum } from "../packages/core/dist/index.js";
import {
  bench,
  describeEstimate,
  minutesIn,
  ONE_CORE,
  packScores,
  printTable,
  resultsFile,
  testRun,
  unpackScores,
} from "./measurements.mjs";

const { values } = parseArgs({
  options: {
    data: { type: "string" },
    longmemeval: { type: "string" },
    variants: { type: "string" },
    seeds: { type: "string", default: "0,1,2" },
    model: { type: "string", default: "HuggingFaceTB/SmolLM2-135M-Instruct" },
    out: { type: "string", default: "runs/memory-study" },
  },
});
const { data, longmemeval, model, out } = values;
const measure = resultsFile(join(out, "summary.json"));

const nameOf = (seed, stage) => `${model.split("/").at(-1)}, seed ${seed}, ${stage}`;

const flagsOf = (stage) => ({ RL: [], "warm start": ["--steps", 0] })[stage] ?? stage.split(" ");

async function train(seed, stage) {
  const run = join(out, nameOf(seed, stage).replaceAll(/\W+/g, "-"));
  const training = ["--data", data, "--model", model, "--seed", seed, "--weights", "int8", ...ONE_CORE];
  const { best } = await bench(
    "train",
    "memory-qa",
    ...training,
    ...flagsOf(stage),
    "--out",
    run,
    "--resume",
  );
  return { run, best };
}

function trainAndTest(seed, stage) {
  return measure(nameOf(seed, stage), async () => {
    const { run, best } = await train(seed, stage);
    const { metrics, byType, rows } = await testRun("memory-qa", run);
    const logs = ["warm-start", "validation", ...(stage === "warm start" ? [] : ["metrics"])];
    const evidence = packScores(rows.flatMap(({ evidenceRecall }) => evidenceRecall ?? []));
    return {
      best,
      minutes: minutesIn(run, logs),
      metrics,
      byType,
      f1: packScores(rows.map(({ f1 }) => f1)),
      evidence,
    };
  });
}

const seeds = values.seeds.split(",");
const [warm, trained] = [[], []];
for (const seed of seeds) {
  trained.push(unpackScores((await trainAndTest(seed, "RL")).f1));
  warm.push(unpackScores((await trainAndTest(seed, "warm start")).f1));
}
const row = (name, before, after) => [
  name,
  ...[before, after].map((scores) => mean(scores.flat()).toFixed(3)),
  describeEstimate(changeInterval(before, after)),
];
printTable(
  ["Seed", "F1 after the warm start", "F1 after RL", "Change"],
  [...seeds.map((seed, i) => row(seed, [warm[i]], [trained[i]])), row("All", warm, trained)],
);

let previous;
for (const variant of values.variants?.split(";") ?? []) {
  const runs = [];
  for (const seed of seeds) runs.push(await trainAndTest(seed, variant));
  const [f1, evidence] = ["f1", "evidence"].map((score) => runs.map((run) => unpackScores(run[score])));
  printTable(
    [variant, "Before", "With it", "Change"],
    [
      row("F1, from the default", trained, f1),
      ...(previous
        ? [
            row(`F1, from ${previous.variant}`, previous.f1, f1),
            row(`Evidence, from ${previous.variant}`, previous.evidence, evidence),
          ]
        : []),
    ],
  );
  previous = { variant, f1, evidence };
}

const testDeclining = (seed, benchmark, flags) =>
  measure(nameOf(seed, `declining on ${benchmark}`), async () => {
    const { run } = await train(seed, "RL");
    const { rows } = await testRun("memory-qa", run, { name: benchmark, flags: ["--abstain", ...flags] });
    const countOf = (score) => {
      const refusals = rows.flatMap((scores) => scores[score] ?? []);
      return `${sum(refusals)} of ${refusals.length}`;
    };
    const answerable = rows.filter((scores) => "falseAbstention" in scores);
    return {
      right: countOf("abstention"),
      wrong: countOf("falseAbstention"),
      f1: mean(answerable.map(({ f1 }) => f1)),
    };
  });

if (longmemeval) {
  const benchmarks = { LoCoMo: ["--adversarial"], LongMemEval: ["--data", longmemeval, "--split", "test"] };
  const table = [];
  for (const [benchmark, flags] of Object.entries(benchmarks))
    for (const seed of seeds) {
      const { right, wrong, f1 } = await testDeclining(seed, benchmark, flags);
      table.push([benchmark, seed, right, wrong, f1.toFixed(3)]);
    }
  printTable(["Test", "Seed", "Declined rightly", "Declined wrongly", "F1 where there is an answer"], table);
}
