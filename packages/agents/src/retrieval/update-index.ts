import { InputError } from "@proj/core";
import {
  describeUnread,
  documentOf,
  isCutFrom,
  type Passage,
  readCorpus,
  type UnreadFile,
} from "@proj/datasets";
import { openIndex, type SearchIndex } from "@proj/retrieval";
import type { Context } from "../context/context.js";
import { DocumentRecord, hasDocumentRecord } from "./document-record.js";
import { type BuildOptions, buildWithProgress, reportingTo } from "./index-passages.js";

/** Makes the index in `folder` hold a corpus as it is now. Of the documents, only those that changed are read. */
export async function updateIndex(
  context: Context,
  corpus: string | Passage[],
  options: BuildOptions & { folder: string },
): Promise<{ index: SearchIndex; unread: UnreadFile[] }> {
  const { folder } = options;
  const unread: UnreadFile[] = [];
  const build = (passages: AsyncIterable<Passage> | Passage[], isSame = false): Promise<SearchIndex> =>
    buildWithProgress(context, passages, { ...options, ifChanged: isSame ? "replace" : "update" });
  if (typeof corpus !== "string") return { index: await build(corpus), unread };

  const record = await DocumentRecord.open(folder, corpus);
  const stored = await indexOfDocuments(folder, context);
  try {
    // The first release split some documents at other places. Questions may name those passages by id, so they are kept
    // until the documents' text changes.
    const keepsCuts =
      stored !== undefined &&
      !hasDocumentRecord(folder) &&
      (await isCutFrom({ passages: stored.passages(), path: corpus }));
    if (keepsCuts) return { index: await build(stored.passages()), unread };

    const passages = readCorpus(corpus, {
      knownPassages: record.knownPassagesIn(stored),
      onUnread: (files) => unread.push(...files),
    });
    const index = await build(record.noting(passages), await record.isSameCorpus());
    await record.save(
      index,
      unread.map(({ file }) => file),
    );
    if (unread.length > 0) context.warn(describeUnread(unread));
    return { index, unread };
  } finally {
    await stored?.close();
  }
}

/** The index in a folder, if it begins with a document. A large one of rows is not worth holding open, or reading twice. */
async function indexOfDocuments(folder: string, context: Context): Promise<SearchIndex | undefined> {
  let index: SearchIndex | undefined;
  try {
    index = await openIndex({ folder, maxMemory: Infinity, ...reportingTo(context) });
    for await (const { id } of index.passages()) {
      if (documentOf(id) !== undefined) return index;
      break;
    }
  } catch (error) {
    // Whatever is wrong with the folder, the build will say.
    if (!(error instanceof InputError)) throw error;
  }
  await index?.close();
  return undefined;
}
