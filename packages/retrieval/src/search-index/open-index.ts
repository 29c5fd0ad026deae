import { InputError } from "@proj/core";
import { editionFiles } from "./editions.js";
import { type Files, FolderFiles } from "./files.js";
import { loadIndex } from "./load-index.js";
import { CHECKPOINT, FINISHED, PASSAGES, readManifest } from "./manifest.js";
import { PassageStore } from "./passage-store.js";
import { type Corpus, describeShortfall, readCorpus } from "./read-corpus.js";
import type { MigrationOptions } from "./read-terms.js";
import type { SearchIndex } from "./search-index.js";

export interface OpenIndexOptions extends MigrationOptions {
  folder: string;
  /** If given, the index must hold exactly these. */
  passages?: Corpus;
  /** With any budget, the terms are loaded only when a search needs them. */
  maxMemory?: number;
  signal?: AbortSignal;
}

/** Opens the last finished index in a folder. It takes no lock, and changes none of its files. */
export async function openIndex(options: OpenIndexOptions): Promise<SearchIndex> {
  const { folder, passages, signal } = options;
  signal?.throwIfAborted();
  let files: Files = new FolderFiles(folder, [PASSAGES]);
  try {
    const manifest = await readManifest(files, FINISHED);
    if (!manifest) {
      throw new InputError(
        (await readManifest(files, CHECKPOINT))
          ? `${files.title} is unfinished. Build it again in the same folder, and it will go on from where it stopped.`
          : `There is no search index in ${folder}. Check the path, or build one there.`,
      );
    }
    files = editionFiles(files, manifest);
    const store = await PassageStore.open(files, manifest);
    if (passages) {
      const mismatch = (
        how: string,
        remedy = "Give the corpus that it was built from, or index this one",
      ): Error => new InputError(`${files.title} was built from another corpus: ${how}. ${remedy}.`);
      const onNew = async ({ id }: { id: string }): Promise<void> => {
        throw mismatch(
          `it ends before passage ${store.size + 1}, "${id}"`,
          "Build it again in the same folder to add the rest",
        );
      };
      const { size } = await readCorpus({ passages, store, mismatch, onNew, signal });
      if (size < store.size) throw mismatch(await describeShortfall(store, size));
    }
    return await loadIndex({ files, store, state: manifest, signal }, options);
  } catch (error) {
    await files.close();
    throw error;
  }
}

/** The name of the encoder that made the vectors of the index in a folder, finished or not. */
export async function indexEncoder(folder: string): Promise<string | undefined> {
  const files = new FolderFiles(folder, []);
  return ((await readManifest(files, CHECKPOINT)) ?? (await readManifest(files, FINISHED)))?.encoder?.name;
}
