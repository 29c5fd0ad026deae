// Times a step of `train agent`, whose AI SDK client calls over HTTP, against the same step of `train grpo` in process.
// The prompts are the same, and nearly every reply runs to its limit, so both compute as many tokens.
//
//   node tools/gateway-cost.mjs RESULTS.json
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mean, meanInterval } from "../packages/core/dist/index.js";
import { tasks } from "./essay-agent.mjs";
import { bench, inRepository, readRows, resultsFile } from "./measurements.mjs";

const [ROUNDS, STEPS] = [3, 5];
const MODULE = inRepository("tools/essay-agent.mjs");

const folder = mkdtempSync(join(tmpdir(), "proj-gateway-"));
const rows = join(folder, "rows.json");
writeFileSync(rows, JSON.stringify(tasks));

/** A run's steps, but for the first, which warms up. */
async function stepsOf(seed, ...flags) {
  const out = mkdtempSync(join(folder, "run-"));
  await bench(
    "train",
    ...flags,
    "--steps",
    STEPS + 1,
    "--max-tokens",
    32,
    "--seed",
    seed,
    "--max-memory",
    "6GB",
    "--out",
    out,
  );
  return readRows(join(out, "metrics.jsonl")).slice(1);
}

const result = await resultsFile(process.argv[2])("cost of HTTP", async () => {
  const [http, inProcess] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const turns = [
      async () => http.push(...(await stepsOf(round, "agent", "--data", MODULE))),
      async () => inProcess.push(...(await stepsOf(round, "grpo", "--data", rows, "--reward", MODULE))),
    ];
    for (const turn of round % 2 === 0 ? turns : turns.reverse()) await turn();
  }
  const summary = (steps) => ({
    seconds: mean(steps.map(({ seconds }) => seconds)),
    tokens: mean(steps.map(({ tokens }) => tokens)),
  });
  const ratio = meanInterval(http.map(({ seconds }, i) => seconds / inProcess[i].seconds));
  return { steps: http.length, http: summary(http), inProcess: summary(inProcess), ratio };
});
console.log(result);
rmSync(folder, { recursive: true });
