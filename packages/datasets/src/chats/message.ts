import { COLUMNS, fieldsOf, pick, type Row, textOf } from "../rows/row.js";

/** What a reader of a user's chats makes of one message. */
export interface Message {
  row: Row;
  /** The history that it is in. Empty where the file is one history. */
  owner?: string;
  id?: string;
  speaker: string;
  /** Empty for what nobody said, such as a service's notice. */
  text: string;
  /** As written. */
  date: string;
  /**
   * An object that the messages of one thread share, compared by identity. A new thread or a new day begins a
   * new session.
   */
  thread?: object;
}

export const HISTORY_LAYOUT =
  'A history has a "date", a "speaker" and a "text" in each row, or a list of "messages" with "role" and "content".';

/** Speakers that are no person. */
export const MACHINE =
  /^(assistant|ai|(chat)?bot|agent|model|(chat)?gpt|system|developer|tool|function|support|operator)$/i;
/** Speakers that could be anybody. */
export const ANONYMOUS = /^(user|human|customer|client|visitor|guest|patient|student|caller|me|you)$/i;

/** The first of a column's names that a record has, as text. */
export function columnOf(record: unknown, column: keyof typeof COLUMNS, row: Row): string {
  return textOf(pick(fieldsOf(record), COLUMNS[column]), `the ${column}`, row).trim();
}

/** OpenAI's content is text, a list of parts, or null beside a tool call. */
export function contentOf(value: unknown, row: Row, between = "\n"): string {
  if (!Array.isArray(value)) return textOf(value, "the text", row).trim();
  const parts = value.map((part) =>
    typeof part === "string" ? part : (fieldsOf(part).get("text") ?? "(attachment)"),
  );
  return parts
    .map((part) => textOf(part, "a part's text", row))
    .join(between)
    .trim();
}
