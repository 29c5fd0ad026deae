// How long does `index` take to follow one edited file among a thousand?
//
//   npm run setup && node tools/index-update.mjs
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bench, texts, timed } from "./measurements.mjs";

const FILES = 1000;
const folder = mkdtempSync(join(tmpdir(), "index-update-"));
const corpus = join(folder, "docs");
const paragraph = texts(1, 20);
mkdirSync(corpus);
for (let i = 0; i < FILES; i++)
  writeFileSync(join(corpus, `${i}.md`), `# Page ${i}\n\n${paragraph()}\n\n## More\n\n${paragraph()}\n`);

async function index(label, ...flags) {
  const [{ passages }, ms] = await timed(() =>
    bench("index", "--corpus", corpus, "--out", join(folder, "index"), ...flags),
  );
  console.log(`${label}: ${(ms / 1000).toFixed(1)} s, ${passages} passages`);
}
await index(`${FILES} files`, "--encoder", "sentence-transformers/all-MiniLM-L6-v2");
appendFileSync(join(corpus, "500.md"), "\n## New\n\nThe gate now opens at nine.\n");
await index("One edited");
rmSync(folder, { recursive: true });
