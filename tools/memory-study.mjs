// The default memory agent on LoCoMo's test, after its warm start and after RL, over several seeds. It resumes.
//
//   npm run setup && node tools/memory-study.mjs --data locomo10.json [--seeds 0,1,2] [--model NAME] [--out FOLDER]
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

const { values } = parseArgs({
  options: {
    data: { type: "string" },
    seeds: { type: "string", default: "0,1,2" },
    model: { type: "string", default: "HuggingFaceTB/SmolLM2-135M-Instruct" },
    out: { type: "string", default: "runs/memory-study" },
  },
});
const { data, model, out } = values;
const measure = resultsFile(join(out, "summary.json"));
const MACHINE = ["--threads", 1, "--max-memory", "7GB"];

function trainAndTest(seed, stage, ...flags) {
  const name = `${model.split("/").at(-1)}, seed ${seed}, ${stage}`;
  const run = join(out, name.replaceAll(/\W+/g, "-"));
  return measure(name, async () => {
    const training = ["--data", data, "--model", model, "--seed", seed, "--weights", "int8", ...flags];
    const { best } = await bench("train", "memory-qa", ...training, ...MACHINE, "--out", run, "--resume");
    const predictions = join(run, "test.jsonl");
    const { metrics, byType } = await bench(
      "eval",
      "memory-qa",
      "--run",
      run,
      ...MACHINE,
      "--predictions",
      predictions,
    );
    const logs = ["warm-start", "validation", ...(stage === "RL" ? ["metrics"] : [])];
    const minutes =
      sum(logs.flatMap((log) => readRows(join(run, `${log}.jsonl`))).map(({ seconds }) => seconds)) / 60;
    return { best, minutes, metrics, byType, f1: packScores(readRows(predictions).map(({ f1 }) => f1)) };
  });
}

const seeds = values.seeds.split(",");
const [warm, trained] = [[], []];
for (const seed of seeds) {
  trained.push(unpackScores((await trainAndTest(seed, "RL")).f1));
  warm.push(unpackScores((await trainAndTest(seed, "warm start", "--steps", 0)).f1));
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
