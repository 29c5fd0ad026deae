import type { ChatDataset, Passage, QaFormat, QaQuestion } from "./dataset.js";

/** A file or folder whose questions have been read, and whose passages, which may be many, wait to be. */
export interface QaSource {
  format: QaFormat | "corpus" | "documents";
  questions: QaQuestion[];
  /** In batches, and only once. */
  passages: AsyncIterable<Passage[]> | Iterable<Passage[]>;
  /** Lets go of an open file, for a caller that will not read the passages. */
  close?(): Promise<unknown>;
}

export type Source = ChatDataset | QaSource;
