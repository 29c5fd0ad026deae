import { join } from "node:path";
import { InputError } from "@proj/core";
import type { Passage } from "../dataset.js";
import { isLaidOut } from "../files/file-name.js";
import { readDocument } from "./read-document.js";

export interface UnreadFile {
  /** From the folder, with "/". */
  file: string;
  /** A sentence with the cause and the remedy. */
  reason: string;
}

export interface DocumentOptions {
  /** Is told of the documents in a folder that could not be read, once the others have been. By default, a warning names them. */
  onUnread?(files: UnreadFile[]): void;
  /** Gives a document's passages if it has them from an earlier reading, so that the document is not read again. */
  knownPassages?(document: { name: string; path: string }): Promise<Passage[] | undefined>;
}

/** Every file is named, however many there are, since each is missing from what a search can find. */
export function describeUnread(files: readonly UnreadFile[]): string {
  const count = files.length === 1 ? "1 document" : `${files.length} documents`;
  return [`${count} could not be read:`, ...files.map(({ reason }) => reason)].join("\n  ");
}

/** The passages of some documents in a folder. One that cannot be read does not stop the rest. */
export async function* readDocuments(
  folder: string,
  names: readonly string[],
  { knownPassages, onUnread = (files) => process.emitWarning(describeUnread(files)) }: DocumentOptions,
): AsyncGenerator<Passage[]> {
  const unread: UnreadFile[] = [];
  let hasText = false;
  for (const name of names) {
    const path = join(folder, name);
    const known = await knownPassages?.({ name, path });
    let count = 0;
    try {
      for await (const passages of known ? [known] : readDocument(path, name)) {
        count += passages.length;
        yield passages;
      }
      if (count === 0 && isLaidOut(path))
        throw new InputError(
          `${path} has no text, apart from any menus, pictures and scripts. Save it with its text.`,
        );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const part = count > 0 ? ` Only its first ${count} passages were read.` : "";
      unread.push({ file: name, reason: error.message + part });
    }
    hasText ||= count > 0;
  }
  if (unread.length > 0 && !hasText) throw new InputError(describeUnread(unread));
  if (unread.length > 0) onUnread(unread);
}
