import { foldKey } from "../rows/fields.js";
import { listOf } from "../rows/list-of.js";
import {
  COLUMNS,
  type Fields,
  fieldsOf,
  isRecord,
  missingField,
  pick,
  type Row,
  rowError,
  textOf,
} from "../rows/row.js";
import type { LoggedMessage } from "./find-owners.js";
import { ANONYMOUS, columnOf, contentOf, HISTORY_LAYOUT, MACHINE } from "./message.js";
import { cellsOf } from "./owner-columns.js";

/** ShareGPT's speakers, by the roles that they are. Its tool calls and their results were not said to anybody. */
const SHAREGPT_ROLES = new Map([
  ["human", "user"],
  ...["gpt", "chatgpt", "bing", "bard"].map((name) => [name, "assistant"] as const),
  ...["function_call", "observation"].map((name) => [name, "system"] as const),
]);

/** A row's list of messages under ShareGPT's name for it, or under that of the sets which follow it. */
export function sharedChatIn(fields: Fields): unknown[] | undefined {
  const list = pick(fields, ["conversations", "conversation", "items"]);
  if (!Array.isArray(list)) return undefined;
  const isChat = list.length > 0 ? pick(fieldsOf(list[0]), ["from", "role"]) : fields.get("conversations");
  return isChat === undefined ? undefined : list;
}

function listIn(row: Row): unknown[] | undefined {
  const fields = fieldsOf(row.value);
  const list = pick(fields, ["messages", "chatmessages", "conversations"]) ?? sharedChatIn(fields);
  if (list === undefined) return undefined;
  const messages = listOf(list, "the messages", row);
  if (messages[0] === list) throw rowError(row, `"messages" must be a list. ${HISTORY_LAYOUT}`);
  return messages;
}

/** A `time` may hold only the hour, beside a column that has the day. */
function dateIn(record: unknown, row: Row): string {
  const fields = fieldsOf(record);
  const isHour = (name: string): boolean => /^\d\d?:[\d:]+ ?([ap]m)?$/i.test(String(fields.get(name)));
  const name = COLUMNS.date.find((known) => fields.has(known) && !isHour(known));
  const own = name ? textOf(fields.get(name), "the date", row).trim() : columnOf(record, "date", row);
  return own || columnOf(fields.get("metadata"), "date", row);
}

/** Whether a person or a machine wrote, as a log without a `role` says it. */
function sideIn(fields: Fields): unknown[] {
  const isSet = (...names: string[]) => /^(true|yes|1)$/i.test(String(pick(fields, names)));
  const direction = String(fields.get("direction"));
  if (/^out/i.test(direction) || isSet("isbot", "isassistant", "frombot")) return ["assistant"];
  if (/^in/i.test(direction) || pick(fields, ["isbot", "isassistant", "frombot"]) !== undefined)
    return ["user"];
  if (fields.has("isuser")) return [isSet("isuser") ? "user" : "assistant"];
  return ["type", "sendertype", "authortype", "messagetype"].map((name) => fields.get(name));
}

/** A bot's log may have a user's message and the reply to it in one row. */
export function exchangeIn(fields: Fields): unknown[] | undefined {
  const reply = pick(fields, ["response", "botresponse", "assistantresponse", "reply", "botreply"]);
  const speaker = COLUMNS.speaker.find((name) => fields.has(name)) ?? "user";
  if (reply === undefined || !speaker.startsWith("user")) return undefined;
  return [
    { role: "user", content: pick(fields, [...COLUMNS.said, "prompt", "userinput"]) },
    { role: "assistant", content: reply },
  ];
}

/** The messages of a row, which is one message or has several. */
export function logMessages(row: Row): LoggedMessage[] {
  const list = listIn(row) ?? exchangeIn(fieldsOf(row.value));
  const sheet = /, sheet "(.*)"$/.exec(row.path)?.[1];
  const around = cellsOf({ sheet, ...(list && (row.value as object)) }).map(
    ([key, text]): [string, string] => [
      // In a row with a list of messages, `name` and `id` describe the session. The prefix keeps them apart
      // from a message's own.
      /^(name|id)$/.test(foldKey(key)) ? `session.${key}` : key,
      text,
    ],
  );
  const rowDate = dateIn(row.value, row);
  return (list ?? [row.value]).map((value) => {
    const fields = fieldsOf(value);
    const column = COLUMNS.speaker.find((name) => fields.has(name));
    const named = column && fields.get(column);
    // Some services give a speaker as an object, and some logs leave the assistant's name empty.
    const written =
      columnOf(isRecord(named) ? named : value, "speaker", row) ||
      textOf(fields.get("role"), "the role", row);
    if (written === "") throw missingField({ ...row, value }, "the speaker", HISTORY_LAYOUT);
    const said = pick(fields, COLUMNS.said);
    const speaker =
      (said === undefined && fields.has("value") && SHAREGPT_ROLES.get(written.toLowerCase())) || written;
    const role = [speaker, fields.get("role"), ...(column?.startsWith("user") ? sideIn(fields) : [])]
      .map((name) => String(name).trim())
      .find((name) => MACHINE.test(name) || ANONYMOUS.test(name));
    return {
      row,
      id: textOf(fields.get("id"), "the id", row).trim(),
      speaker,
      role,
      speakerColumn: role && role !== speaker ? undefined : column,
      text: contentOf(said ?? fields.get("value"), row),
      date: dateIn(value, row) || rowDate,
      thread: list && row,
      cells: new Map([...cellsOf(value), ...around]),
    };
  });
}
