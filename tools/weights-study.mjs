// Do bf16 and smaller weights learn as well as fp32? Trains memory-qa with the plain preset, two runs at a time, and scores each
// on all test questions. An adapter trained on integers is scored on the exact base too. It resumes where it stopped.
//
//   npm run setup && node tools/weights-study.mjs --data locomo10.json [--out FOLDER]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { changeInterval, mean } from "../packages/core/dist/index.js";
import { bench, inLanes, printTable, readRows, resultsFile } from "./measurements.mjs";

const SEEDS = [1, 2, 3];
const ARMS = {
  bf16: ["--precision", "bf16"],
  int8: ["--weights", "int8"],
  fp32: ["--precision", "fp32"],
  int4: ["--weights", "int4"],
};
const COMPARISONS = [
  ["bf16", "fp32"],
  ["int8", "bf16"],
  ["int4", "bf16"],
  ["int4", "fp32"],
  ["int8 on the exact base", "int8"],
  ["int4 on the exact base", "int4"],
];
const { values } = parseArgs({
  options: { data: { type: "string" }, out: { type: "string", default: "runs/weights-study" } },
});
const measure = resultsFile(join(values.out, "summary.json"));
const shared = [
  "memory-qa",
  "--preset",
  "plain",
  "--data",
  values.data,
  "--threads",
  1,
  "--max-memory",
  "5GB",
];
const predictionsOf = (name, seed) => join(values.out, `${name.replaceAll(" ", "-")}-${seed}.jsonl`);

async function trainAndScore(arm, seed) {
  const run = join(values.out, `${arm}-${seed}`);
  await measure(`${arm}, seed ${seed}: training`, async () => {
    const { best } = await bench("train", ...shared, ...ARMS[arm], "--seed", seed, "--out", run, "--resume");
    return { keptStep: best.step };
  });
  const bases = { [arm]: ARMS[arm] };
  if (arm.startsWith("int")) bases[`${arm} on the exact base`] = ["--weights", "stored"];
  for (const [name, flags] of Object.entries(bases)) {
    await measure(`${name}, seed ${seed}`, async () => {
      const scored = await bench(
        "eval",
        ...shared,
        "--run",
        run,
        ...flags,
        "--predictions",
        predictionsOf(name, seed),
      );
      return { f1: scored.metrics.f1, interval: scored.intervals.f1 };
    });
  }
}

const runs = Object.keys(ARMS).flatMap((arm) => SEEDS.map((seed) => [arm, seed]));
await inLanes(2, runs, ([arm, seed]) => trainAndScore(arm, seed));

/** F1 by seed and question. */
const tableOf = (name) => SEEDS.map((seed) => readRows(predictionsOf(name, seed)).map(({ f1 }) => f1));
const rows = [];
for (const [name, rival] of COMPARISONS) {
  const change = await measure(`${name} against ${rival}`, () =>
    changeInterval(tableOf(rival), tableOf(name)),
  );
  const [bySeed, ends] = [tableOf(name).map(mean), change.interval].map((list) =>
    list.map((value) => value.toFixed(3)),
  );
  rows.push([name, bySeed.join(", "), rival, `${change.mean.toFixed(3)} (${ends.join(" to ")})`]);
}
printTable(["Arm", "Test F1 by seed", "Against", "Change"], rows);
