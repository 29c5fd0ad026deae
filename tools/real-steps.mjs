// Times the RL steps of a real `train` command in an earlier checkout, and in this one with stored weights and with int8.
// The first step, which fills the memory, is left out. It resumes from its file.
//
//   node tools/real-steps.mjs --before FOLDER --name NAME [--out FILE] -- AGENT FLAGS
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { mean } from "../packages/core/dist/index.js";
import { inRepository, printTable, readRows, resultsFile, run } from "./measurements.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    before: { type: "string" },
    name: { type: "string" },
    out: { type: "string", default: "runs/real-steps.json" },
  },
});
if (!values.before || !values.name) throw new Error("Give --before, a checkout that is built, and --name.");
const measure = resultsFile(values.out);

async function timeSteps(checkout, ...more) {
  const out = mkdtempSync(join(tmpdir(), "real-steps-"));
  const flags = [...positionals, ...more, "--eval-every", 0, "--out", out];
  await run(process.execPath, [join(checkout, "apps/bench/dist/cli.js"), "train", ...flags]);
  const steps = readRows(join(out, "metrics.jsonl")).slice(1);
  rmSync(out, { recursive: true });
  const figures = ["seconds", "sampleSeconds", "tokens"].map((name) => [
    name,
    mean(steps.map((step) => step[name])),
  ]);
  return { steps: steps.length, ...Object.fromEntries(figures) };
}

const SIDES = {
  before: [values.before],
  stored: [inRepository("")],
  int8: [inRepository(""), "--weights", "int8"],
};
const rows = [];
for (const [side, command] of Object.entries(SIDES)) {
  const { seconds, sampleSeconds, tokens } = await measure(`${values.name}: ${side}`, () =>
    timeSteps(...command),
  );
  rows.push([side, seconds.toFixed(2), sampleSeconds.toFixed(2), tokens.toFixed(0)]);
}
printTable([values.name, "Seconds a step", "Of which sampling", "Tokens a step"], rows);
