// How long a memory bank takes to save, open and search, with generated entries of 25 words under one owner.
//
//   npm run setup && node tools/bank-scale.mjs [ENTRIES]
import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MemoryBank } from "../packages/memory-qa/dist/index.js";
import { printTable, texts, timed } from "./measurements.mjs";

const entries = Number(process.argv[2] ?? 100_000);
const QUERIES = 100;
const DIMENSIONS = 384;

/** Vectors of MiniLM's size that cost next to nothing, so that only the bank is timed. */
const encoder = {
  name: "random",
  fingerprint: "random",
  dimensions: DIMENSIONS,
  embed: async (options) =>
    options.texts.map(() =>
      new Float32Array(DIMENSIONS).map(() => (Math.random() < 0.5 ? -1 : 1) / Math.sqrt(DIMENSIONS)),
    ),
};

async function measure(path, options) {
  const built = new MemoryBank(options);
  const text = texts(1, 25);
  for (let i = 0; i < entries; i++) built.add({ text: text(), speaker: "A", date: "2023-05-08" });
  // A search makes the vectors, which are then saved.
  await built.search({ query: "w1", topK: 10 });
  const [, saving] = await timed(() => built.save({ path }));

  const [bank, opening] = await timed(() => MemoryBank.open({ path, ...options }));
  const times = [];
  for (const query of Array.from({ length: QUERIES + 1 }, texts(2, 8)))
    times.push((await timed(() => bank.search({ query, topK: 10 })))[1]);
  const first = times.shift();
  times.sort((a, b) => a - b);
  return [
    `${((await stat(path)).size / 2 ** 20).toFixed(0)} MiB`,
    ...[saving, opening].map((ms) => `${(ms / 1000).toFixed(1)} s`),
    ...[first, times[QUERIES / 2], times[0.95 * QUERIES]].map((ms) => `${ms.toFixed(0)} ms`),
  ];
}

const folder = await mkdtemp(join(tmpdir(), "bank-scale-"));
try {
  printTable(
    ["Search", "On disk", "Save", "Open", "First query", "Median query", "95th percentile"],
    [
      ["BM25", ...(await measure(join(folder, "bm25.jsonl"), {}))],
      ["Hybrid", ...(await measure(join(folder, "hybrid.jsonl"), { encoder }))],
    ],
  );
} finally {
  await rm(folder, { recursive: true, force: true });
}
