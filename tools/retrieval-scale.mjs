// How a BM25 index on disk scales, over generated passages of 100 words. Each build and each search run has its own process.
//
//   npm run setup && node tools/retrieval-scale.mjs [SIZE…]
import { mkdtemp, readdir, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildIndex, openIndex } from "../packages/retrieval/dist/index.js";
import { json, printTable, texts, timed } from "./measurements.mjs";

const QUERIES = 200;

const peakMegabytes = () => process.resourceUsage().maxRSS / 1024;

async function build(folder, size) {
  const text = texts(1, 100);
  let generating = 0;
  function* passages() {
    for (let id = 0; id < size; id++) {
      const start = performance.now();
      const passage = { id: String(id), text: text() };
      generating += performance.now() - start;
      yield passage;
    }
  }
  const [index, elapsed] = await timed(() => buildIndex({ passages: passages(), folder }));
  await index.close();
  return { seconds: (elapsed - generating) / 1000, peak: peakMegabytes() };
}

async function search(folder) {
  const [index, opening] = await timed(() => openIndex({ folder }));
  const retriever = await index.retriever({ kind: "bm25" });
  const text = texts(2, 8);
  const times = [];
  for (const query of Array.from({ length: QUERIES }, text)) {
    times.push((await timed(() => retriever.search({ query, topK: 10 })))[1]);
  }
  await index.close();
  times.sort((a, b) => a - b);
  return { opening, median: times[QUERIES / 2], slow: times[0.95 * QUERIES], peak: peakMegabytes() };
}

async function measure(size) {
  const folder = await mkdtemp(join(tmpdir(), "retrieval-scale-"));
  const inChild = (job) => json(process.execPath, fileURLToPath(import.meta.url), job, folder, size);
  try {
    console.error(`Measuring: ${size} passages`);
    const built = await inChild("build");
    const searched = await inChild("search");
    let bytes = 0;
    for (const name of await readdir(folder)) bytes += (await stat(join(folder, name))).size;
    return [
      size.toLocaleString("en"),
      built.seconds.toFixed(1),
      built.peak.toFixed(0),
      (bytes / 2 ** 20).toFixed(0),
      (searched.opening / 1000).toFixed(2),
      searched.median.toFixed(1),
      searched.slow.toFixed(1),
      searched.peak.toFixed(0),
    ];
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

const args = process.argv.slice(2);
const job = { build, search }[args[0]];
if (job) console.log(JSON.stringify(await job(args[1], Number(args[2]))));
else {
  const rows = [];
  for (const size of args.length > 0 ? args.map(Number) : [100_000, 1_000_000])
    rows.push(await measure(size));
  printTable(
    [
      "Passages",
      "Build, s",
      "Build's peak, MiB",
      "On disk, MiB",
      "Open, s",
      "Median query, ms",
      "95th percentile, ms",
      "Search's peak, MiB",
    ],
    rows,
  );
}
