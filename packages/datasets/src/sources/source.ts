import type { HistoryOptions } from "../chats/open-chats.js";
import type { ChatFormat, Conversation, Passage, QaFormat, QaQuestion } from "../dataset.js";
import type { DocumentOptions } from "../documents/read-documents.js";
import type { Wanted } from "../rows/row.js";

/** A file or folder whose questions have been read, and whose passages, which may be many, wait to be. */
export interface QaSource {
  format: QaFormat | "corpus" | "documents";
  questions: QaQuestion[];
  /** The passages in batches. They can be iterated only once. */
  passages: AsyncIterable<Passage[]> | Iterable<Passage[]>;
  testIds?: string[];
  /** Lets go of an open file, for a caller that will not read the passages. */
  close?(): Promise<unknown>;
}

export interface ChatSource {
  format: ChatFormat;
  /** The column of a log that keeps its histories apart. */
  ownerColumn?: string;
  /** The conversations can be iterated only once. */
  conversations: AsyncIterable<Conversation> | Iterable<Conversation>;
}

export type Source = ChatSource | QaSource;

export interface OpenOptions extends HistoryOptions, DocumentOptions {
  /**
   * What the caller expects, which settles an ambiguous file: rows of a speaker and a text could be a chat
   * history or a corpus.
   */
  wants?: Wanted;
  /** Goes before the ids made up for a corpus. */
  idPrefix?: string;
}
