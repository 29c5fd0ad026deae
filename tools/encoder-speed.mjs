// Embeds the same passages with our encoder and with sentence-transformers, and prints each one's speed and the largest
// gap between their vectors. It needs an otherwise idle machine, and a Python with tools/requirements.txt.
//
//   npm run setup && node tools/encoder-speed.mjs --corpus FILE [--python EXECUTABLE] [--passages N] [--threads N]
import { createReadStream, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { loadEncoder } from "../packages/models/dist/index.js";
import { useBackend } from "../packages/tensor/dist/index.js";
import { inRepository, json, printTable } from "./measurements.mjs";

// The reference is told each prefix from here, so that a wrong one of ours shows as a gap.
const PREFIXES = { "sentence-transformers/all-MiniLM-L6-v2": "", "intfloat/e5-small-v2": "passage: " };
const { values } = parseArgs({
  options: {
    corpus: { type: "string" },
    python: { type: "string", default: inRepository(".venv/bin/python") },
    passages: { type: "string", default: "200" },
    threads: { type: "string", default: String(availableParallelism()) },
  },
});
if (!values.corpus) throw new Error("Give --corpus, a JSONL file whose rows have `contents`.");

const texts = [];
for await (const line of createInterface({ input: createReadStream(values.corpus) })) {
  if (line.trim() && texts.push(JSON.parse(line).contents) >= Number(values.passages)) break;
}
const folder = mkdtempSync(join(tmpdir(), "encoder-speed-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const textsFile = join(folder, "texts.json");
writeFileSync(textsFile, JSON.stringify(texts));

async function timeOurs(model) {
  const encoder = await loadEncoder({ model });
  await encoder.embed({ texts: texts.slice(0, 32), kind: "passage" });
  const start = performance.now();
  const vectors = await encoder.embed({ texts, kind: "passage" });
  const seconds = (performance.now() - start) / 1000;
  encoder.dispose();
  return { seconds, vectors };
}

const { device, threads, instructionSet } = await useBackend({
  backend: "native",
  threads: Number(values.threads),
});
const rows = [];
for (const [model, prefix] of Object.entries(PREFIXES)) {
  console.error(`Measuring: ${model}`);
  const ours = await timeOurs(model);
  const flags = ["--model", model, "--texts", textsFile, "--prefix", prefix, "--threads", threads];
  const theirs = await json(values.python, inRepository("tools/encoder_speed.py"), ...flags);
  const gap = ours.vectors.reduce(
    (most, vector, i) => Math.max(most, ...vector.map((value, j) => Math.abs(value - theirs.vectors[i][j]))),
    0,
  );
  const rate = ({ seconds }) => (texts.length / seconds).toFixed(1);
  rows.push([
    model,
    rate(ours),
    rate(theirs),
    theirs.batchSize,
    (theirs.seconds / ours.seconds).toFixed(2),
    gap.toExponential(1),
  ]);
}
console.log(
  `Passages a second, over ${texts.length} passages, on ${threads} threads (${device}, ${instructionSet}).\n`,
);
printTable(["Model", "Ours", "sentence-transformers", "Its best batch size", "Ratio", "Largest gap"], rows);
