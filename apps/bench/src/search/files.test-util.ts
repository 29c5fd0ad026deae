import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tempFolder } from "#test-support";

export function folderWith(files) {
  const folder = tempFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export const asLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

const TOWNS = Object.entries({ Arvik: "salt", Belby: "wool", Cordal: "tea", Dunton: "iron" });

export const CORPUS = asLines(
  TOWNS.map(([id, goods]) => ({ id, contents: `"${id}"\n${id} sells ${goods}.` })),
);

const questions = (verb) =>
  asLines(
    TOWNS.map(([town, goods]) => ({
      id: `${verb}-${town}`,
      question: `What does ${town} ${verb}?`,
      golden_answers: [goods],
      metadata: { gold_ids: [town] },
    })),
  );

/** A folder of sets in FlashRAG's layout, with its corpus. It gives the flags that name them. */
export function benchmarkFlags() {
  const folder = folderWith({
    "corpus.jsonl": CORPUS,
    "train/nq.jsonl": questions("sell"),
    "test/nq.jsonl": questions("export"),
    "test/musique.jsonl": questions("trade"),
  });
  return ["--data", folder, "--corpus", join(folder, "corpus.jsonl"), "--top-k", 1, "--max-searches", 1];
}
