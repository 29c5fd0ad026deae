import { type OptionValues, option } from "@proj/core";
import type { ChatFormat } from "../dataset.js";
import { COLUMNS, type Fields, fieldsOf, isRecord, pick, type Row, type Wanted } from "../rows/row.js";
import type { ChatSource } from "../sources/source.js";
import { chatGptMessages } from "./exports/chatgpt.js";
import { isSlack, slackMessages } from "./exports/slack.js";
import { isTelegram, telegramMessages } from "./exports/telegram.js";
import { findOwners, type LoggedMessage } from "./find-owners.js";
import type { Message } from "./message.js";
import type { DateOrder } from "./parse-day.js";
import { parseLocomo } from "./parse-locomo.js";
import { parseLongMemEval } from "./parse-longmemeval.js";
import { exchangeIn, logMessages, sharedChatIn } from "./read-log.js";
import { spokenOf, toHistories } from "./to-histories.js";

export const historyOptions = {
  dateOrder: option
    .choice<DateOrder>("day-first", "month-first")
    .optional()
    .describe("how to read 01/02/2023, where the file does not show it"),
  ownerColumn: option.text
    .optional()
    .describe(
      'the column that says whose history a message is in, or "none" to join them all; by default whatever looks like an owner',
    ),
};

export type HistoryOptions = OptionValues<typeof historyOptions>;

const JOINED = "none";
const DATE_LIKE = /^(\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}|1\d{9}(\d{3})?(\.\d+)?$)/;

/** The kind of chats that a file holds, if any, by its first record. */
export function chatFormatOf(fields: Fields, wants?: Wanted): ChatFormat | undefined {
  const has = (names: readonly string[]): boolean => pick(fields, names) !== undefined;
  if (sharedChatIn(fields) && !has(COLUMNS.answer)) return "sharegpt";
  if (has(["conversation", "qa"]) && !has(["question", "prompt", ...COLUMNS.text, ...COLUMNS.speaker]))
    return "locomo";
  if (has(["haystacksessions"])) return "longmemeval";
  if (has(COLUMNS.answer)) return undefined;
  if (isRecord(fields.get("mapping")) && !has(COLUMNS.text)) return "chatgpt";
  if (isTelegram(fields)) return "telegram";
  if (isSlack(fieldsOf([fields.get("messages")].flat()[0]))) return "slack";
  if (has(["messages", "chatmessages"])) return "messages";
  if (isSlack(fields) && wants !== "corpus") return "slack";
  if (wants === "chats" && exchangeIn(fields) && has([...COLUMNS.said, "prompt", "userinput"]))
    return "chat-log";
  // A history may open with a message that has no text.
  if (wants === "chats")
    return has(COLUMNS.speaker) && (has(COLUMNS.said) || !has(COLUMNS.question)) ? "chat-log" : undefined;
  // A corpus too may name an author.
  const speaks =
    wants !== "corpus" && has(has(COLUMNS.text) ? ["speaker", "role", "sender", "from"] : COLUMNS.speaker);
  return speaks && (has(COLUMNS.said) || has(["role"])) ? "chat-log" : undefined;
}

/**
 * Makes histories of an app's exported messages, whose owners are already set. If there is only one history,
 * its owner's name is dropped.
 */
export function openExport(
  format: ChatFormat,
  all: Message[],
  path: string,
  options: HistoryOptions,
): ChatSource {
  const spoken = spokenOf(all, path);
  const isOne = options.ownerColumn === JOINED || spoken.every(({ owner }) => owner === spoken[0]?.owner);
  const messages = isOne ? spoken.map((message) => ({ ...message, owner: "" })) : spoken;
  return { format, conversations: toHistories(messages, options.dateOrder) };
}

/**
 * Warns if a log has no date column but another column looks like dates. That column is not used, since it
 * could hold birthdays.
 */
function warnOfUnusedDates([first]: LoggedMessage[], path: string): void {
  const [name] =
    [...(first?.cells ?? [])].find(([key, text]) => DATE_LIKE.test(text) && !/id$|phone/i.test(key)) ?? [];
  if (name && !first?.date)
    process.emitWarning(
      `${path} is read without dates. If "${name}" says when a message was sent, rename it to "date".`,
    );
}

function openLog(format: ChatFormat, rows: Row[], path: string, options: HistoryOptions): ChatSource {
  const { ownerColumn: given, dateOrder } = options;
  const messages = spokenOf(rows.flatMap(logMessages), path);
  warnOfUnusedDates(messages, path);
  // Each of ShareGPT's rows is somebody else's chat, unless a column names the person.
  const byRow = format === "sharegpt";
  const ownerColumn = given === JOINED ? JOINED : findOwners(messages, path, given, byRow);
  if (byRow && ownerColumn === undefined) {
    const idOf = (row: Row): string => String(pick(fieldsOf(row.value), ["id", "conversationid"]) ?? "");
    const ids = new Map(rows.map((row) => [row, idOf(row)]));
    const areDistinct = new Set(["", ...ids.values()]).size > rows.length;
    for (const message of messages)
      message.owner = areDistinct ? ids.get(message.row) : String(message.row.number);
  }
  return { format, ownerColumn, conversations: toHistories(messages, dateOrder) };
}

export async function openChats(
  format: ChatFormat,
  batches: AsyncIterable<Row[]>,
  path: string,
  options: HistoryOptions,
): Promise<ChatSource> {
  if (format === "longmemeval")
    return { format, conversations: parseLongMemEval(batches, options.dateOrder) };
  const rows: Row[] = [];
  for await (const batch of batches) for (const row of batch) rows.push(row);
  if (format === "locomo")
    return parseLocomo(
      rows.map(({ value }) => value),
      path,
      options.dateOrder,
    );
  if (format === "telegram") return openExport(format, telegramMessages(rows), path, options);
  if (format === "slack") return openExport(format, slackMessages(rows), path, options);
  if (format === "chatgpt") return openExport(format, rows.flatMap(chatGptMessages), path, options);
  return openLog(format, rows, path, options);
}
