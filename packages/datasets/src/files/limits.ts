import { InputError } from "@proj/core";

const MIB = 2 ** 20;

/** The longest line or record, in characters. It keeps memory flat when a file never ends one. */
export const MAX_ROW_LENGTH = 64 * MIB;
/** A text that is held whole: just under the longest string that V8 can hold. */
export const MAX_TEXT_LENGTH = 500 * MIB;
export const MAX_MARKDOWN_LENGTH = 64 * MIB;
/** The parser's time grows with the square of the number of keys. */
export const MAX_YAML_LENGTH = MIB / 16;
/** The limit for an `.xlsx` file, both on disk and unpacked. */
export const MAX_WORKBOOK_BYTES = 64 * MIB;
/** A PDF or a Word file, with its pictures. */
export const MAX_DOCUMENT_BYTES = 256 * MIB;
export const MAX_PAGES = 10_000;
/** HTML, or a Word file's XML. Its tree takes some fifty times as much. */
export const MAX_MARKUP_LENGTH = 16 * MIB;
export const MAX_ROW_GROUP_BYTES = 2048 * MIB;
export const MAX_DEPTH = 100;

function roundedUp(size: number): string {
  return size < 2 ** 20 ? `${Math.ceil(size / 2 ** 10)} KiB` : `${Math.ceil(size / 2 ** 20)} MiB`;
}

/** `bound` is "at least " where the size is not known in full. */
export function checkSize(path: string, size: number, limit: number, bound = ""): void {
  if (size <= limit) return;
  throw new InputError(
    `${path} is ${bound}${roundedUp(size)}, over the limit of ${roundedUp(limit)}. Check that it is the right file, or split it into smaller ones.`,
  );
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((item) => isDeeperThan(item, depth - 1));
}

/** Refuses a value that would overflow the stack of code that walks it. */
export function checkDepth<T>(value: T, where: string): T {
  if (!isDeeperThan(value, MAX_DEPTH)) return value;
  throw tooDeep(where);
}

export function tooDeep(where: string): InputError {
  return new InputError(`${where} is nested deeper than the limit of ${MAX_DEPTH} levels. Flatten it.`);
}
