// Does bf16 learn as well as fp32? Trains memory-qa in both over several seeds, two runs at a time, and
// scores every adapter alike, on validation and on one sample of test questions. It resumes where it stopped.
//
//   npm run setup && node tools/precision-study.mjs --data locomo10.json [--out FOLDER]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { bench, printTable, resultsFile } from "./measurements.mjs";

const SEEDS = [1, 2, 3];
const TRAINING = ["--steps", 50, "--groups-per-step", 2, "--eval-every", 0];
const { values } = parseArgs({
  options: { data: { type: "string" }, out: { type: "string", default: "runs/precision" } },
});
const measure = resultsFile(join(values.out, "precision.json"));
const shared = ["memory-qa", "--data", values.data, "--threads", 1];

async function score(...model) {
  const f1 = async (...split) => {
    const { metrics, intervals } = await bench("eval", ...shared, ...model, ...split);
    return { f1: metrics.f1, interval: intervals.f1 };
  };
  return { validation: await f1("--split", "validation"), test: await f1("--limit", 200) };
}

const arms = { untrained: () => score("--out", values.out) };
for (const seed of SEEDS) {
  for (const precision of ["fp32", "bf16"]) {
    arms[`${precision}, seed ${seed}`] = async () => {
      const out = join(values.out, `${precision}-${seed}`);
      await bench(
        "train",
        ...shared,
        "--precision",
        precision,
        "--seed",
        seed,
        ...TRAINING,
        "--out",
        out,
        "--resume",
      );
      return score("--run", out);
    };
  }
}

const queue = Object.entries(arms);
const worker = async () => {
  while (queue.length > 0) await measure(...queue.shift());
};
await Promise.all([worker(), worker()]);

const cell = ({ f1, interval }) => `${f1.toFixed(3)} (${interval.map((end) => end.toFixed(2)).join(" to ")})`;
const rows = await Promise.all(
  Object.keys(arms).map(async (name) => [name, ...Object.values(await measure(name)).map(cell)]),
);
printTable(["Arm", "Validation F1", "Test F1"], rows);
