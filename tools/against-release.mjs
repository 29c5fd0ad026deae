// Times steps of this checkout and of another, built one by turns, so that both meet the same noise. It resumes from its file.
//
//   node tools/against-release.mjs --release FOLDER [--out FILE] [--rounds N] [--threads N]
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { meanInterval } from "../packages/core/dist/index.js";
import { inRepository, json, printTable, resultsFile } from "./measurements.mjs";

const { values: flags } = parseArgs({
  options: {
    release: { type: "string" },
    out: { type: "string", default: "runs/against-release.json" },
    rounds: { type: "string", default: "5" },
    threads: { type: "string", default: String(availableParallelism()) },
  },
});
if (!flags.release) throw new Error("Give --release, a checkout in which `npm run setup` has run.");
const measure = resultsFile(flags.out);
const SHAPES = [
  { prompt: 512, completion: 16, steps: 5 },
  { prompt: 128, completion: 128, steps: 3 },
];
const SIDES = {
  release: [flags.release],
  ...Object.fromEntries(
    ["stored", "int8", "int4"].map((weights) => [weights, [inRepository(""), "--weights", weights]]),
  ),
};

async function timeStep({ prompt, completion, steps }, [checkout, ...more]) {
  const sizes = [
    "--prompt-tokens",
    prompt,
    "--completion-tokens",
    completion,
    "--steps",
    steps,
    "--threads",
    flags.threads,
  ];
  const cli = join(checkout, "apps/bench/dist/cli.js");
  const { secondsPerStep, peakMemoryBytes, instructionSet } = await json(
    process.execPath,
    cli,
    "perf",
    ...sizes,
    ...more,
    "--json",
  );
  return { secondsPerStep, peakMemoryBytes, instructionSet };
}

const rows = [];
for (const shape of SHAPES) {
  const name = `${shape.prompt}, ${shape.completion}, 8`;
  const seconds = Object.fromEntries(Object.keys(SIDES).map((side) => [side, []]));
  for (let round = 0; round < flags.rounds; round++) {
    for (const [side, command] of Object.entries(SIDES))
      seconds[side].push(
        (await measure(`${name}: ${side} ${round}`, () => timeStep(shape, command))).secondsPerStep,
      );
  }
  for (const [side, own] of Object.entries(seconds)) {
    const { mean, interval } = meanInterval(
      own.map((time, round) => Math.log(seconds.release[round] / time)),
    );
    const [times, least, most] = [mean, ...interval].map((logarithm) => Math.exp(logarithm).toFixed(2));
    rows.push([
      name,
      side,
      own.toSorted((a, b) => a - b)[own.length >> 1].toFixed(2),
      `${times} (${least} to ${most})`,
    ]);
  }
}
printTable(["Prompt, completion, group", "Weights", "Median seconds", "Times as fast as the release"], rows);
