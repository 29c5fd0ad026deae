import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Prefixes } from "./sentence-files.js";

export const MODEL_CARD = "README.md";

const E5_NAME = /(?<![a-z\d])e5[-_](small|base|large)(?![a-z]|.*instruct)/i;
/** The digest of the word embeddings of e5-small-v2. */
const E5_SMALL_WORDS = "047518d5333d4d9f3659b87e459b312e6bb60b1c7c899847356cae8d5ea8de80";

/**
 * The prefixes of a model that declares none. E5 was trained with them, and says so only in its card's prose. It is known
 * by its name, by the name that it was saved from, by its card's title, or, with all of those gone, by its weights.
 */
export async function usualPrefixes(clues: {
  name: string;
  origin: string;
  folder: string;
  wordsDigest: string;
}): Promise<Prefixes> {
  const card = await readFile(join(clues.folder, MODEL_CARD), "utf8").catch(() => "");
  // A snapshot in the cache is named for its commit, two levels below the model's name.
  const names = [clues.name, clues.origin].map((name) =>
    basename(name.replace(/[\\/]snapshots[\\/]\w+$/, "")),
  );
  const isE5 =
    [...names, /^# .*/m.exec(card)?.[0] ?? ""].some((name) => E5_NAME.test(name)) ||
    clues.wordsDigest === E5_SMALL_WORDS;
  return isE5 ? { query: "query: ", passage: "passage: " } : { query: "", passage: "" };
}
