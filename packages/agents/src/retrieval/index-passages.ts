import { InputError } from "@proj/core";
import { describeUnread, isCutFrom, type Passage, readCorpus } from "@proj/datasets";
import {
  type BuildIndexOptions,
  buildIndex,
  type OpenIndexOptions,
  type openIndex,
  type SearchIndex,
} from "@proj/retrieval";
import type { Context } from "../context/context.js";
import { hasDocumentRecord } from "./document-record.js";

/** Fewer passages than this are read in a moment. */
const WORTH_A_BAR = 1000;

/** A corpus file or folder, as it streams. */
export function passagesOf(corpus: string, { warn }: Context): AsyncIterable<Passage> {
  return readCorpus(corpus, { onUnread: (files) => warn(describeUnread(files)) });
}

/**
 * Opens an index, and checks that it holds `corpus`. The first release split some documents at other places and skipped
 * others, so an index is also accepted if its passages add up to the documents' text.
 */
export async function openIndexOf(
  { corpus, folder }: { corpus?: string; folder: string },
  context: Context,
  open: typeof openIndex,
): Promise<SearchIndex> {
  const options = { folder, ...reportingTo(context) };
  if (corpus === undefined) return open(options);
  try {
    return await open({ ...options, passages: passagesOf(corpus, context) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const stored = await open(options).catch(() => Promise.reject(error));
    const plainOnly = !hasDocumentRecord(folder);
    if (await isCutFrom({ passages: stored.passages(), path: corpus, plainOnly }).catch(() => false))
      return stored;
    await stored.close();
    throw error;
  }
}

/** What opening or building an index reports to. */
export function reportingTo({ signal, progress, warn }: Context): Omit<OpenIndexOptions, "folder"> {
  return {
    signal,
    onMigration: (done, total) => progress("Migrating the index", done, total),
    onWarning: warn,
  };
}

export type BuildOptions = Pick<
  BuildIndexOptions,
  "folder" | "encoder" | "concurrency" | "maxMemory" | "ifChanged"
>;

/** Builds an index with a progress bar, in `folder` or else in memory. */
export async function buildWithProgress(
  context: Context,
  passages: BuildIndexOptions["passages"],
  options: BuildOptions,
): Promise<SearchIndex> {
  const [{ progress }, { encoder }] = [context, options];
  const index = await buildIndex({
    ...options,
    ...reportingTo(context),
    passages,
    onProgress({ done, read }) {
      if (encoder && done > 0) progress("Embedding passages", done, read);
      else if (read >= WORTH_A_BAR) progress("Reading passages", read);
    },
  });
  progress(encoder ? "Embedding passages" : "Reading passages", index.size, index.size);
  return index;
}
