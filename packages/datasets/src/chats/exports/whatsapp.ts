import { extensionOf } from "../../files/file-name.js";
import { peekLength } from "../../files/peek.js";
import { readText } from "../../files/read-text.js";
import { streamText } from "../../files/stream-text.js";
import type { Message } from "../message.js";

const DAY = String.raw`(\d{1,4})[./-] ?(\d{1,2})[./-] ?(\d{1,4})`;
/** The phone's language may put a word before the hour or after it, such as "kl." or "p. m.". */
const TIME = String.raw`[.,،]*\s[^\d\n]{0,12}\d{1,2}[.:]\d\d(?:[.:]\d\d)?[^\d\n\]-]{0,12}?`;
/** An iPhone begins a message with `[18/05/23, 14:05:09] `, and Android with `18/05/23, 14:05 - `. */
const START = new RegExp(String.raw`^[\s\u200e\u200f]*\[?${DAY}${TIME}(?:\]|\s[-–]|:)\s(.*)`, "s");
/** A program's log also begins each line with a date and a time, so a log level rules out a WhatsApp export. */
const LOG_LEVEL = /^[^:]*\b(TRACE|DEBUG|INFO|WARN|WARNING|ERROR)\b/;
/** A colon inside quotes belongs to a notice, such as a group's new name. */
const SPOKEN = /^((?:[^:"“\n]|["“][^:"”\n]*["”])+):\s(.*)/s;
/** What stands in for a file or for a message that is gone. An iPhone marks all of those, and its notices, with U+200E. */
const STAND_IN =
  /^\u200e.*|^<[^<>\n]+ [^<>\n]+>$|^(null|This message was deleted|You deleted this message)\.?$|^\S+\.\w+ \(file attached\)|\u200e?<This message was edited>$|\u200e(<.*>|\w+ omitted)$/g;

/** Whether a text file begins as WhatsApp's "Export chat" does. */
export async function isWhatsApp(path: string): Promise<boolean> {
  if (extensionOf(path) !== ".txt") return false;
  const { head, close } = await peekLength(streamText(path), 4096);
  await close();
  const lines = head
    .join("")
    .slice(0, 4096)
    .trim()
    .split(/[\r\n]+/);
  const rests = lines.map((line) => START.exec(line)?.[4]);
  return rests[0] !== undefined && !LOG_LEVEL.test(rests[0]) && rests.some((rest) => SPOKEN.test(rest ?? ""));
}

/** A line that has no date goes on with the message above it. */
export async function whatsAppMessages(path: string): Promise<Message[]> {
  const entries: { number: number; date: string; lines: string[] }[] = [];
  for (const [place, line] of (await readText(path)).split(/\r\n?|\n/).entries()) {
    const [, first = "", second, last = "", rest] = START.exec(line) ?? [];
    // WhatsApp did not exist before 2000, so a two-digit year is in this century.
    const year = first.length < 4 && last.length === 2 ? `20${last}` : last;
    if (rest === undefined) entries.at(-1)?.lines.push(line);
    else entries.push({ number: place + 1, date: `${first}/${second}/${year}`, lines: [rest] });
  }
  return entries.map(({ number, date, lines }) => {
    const [, speaker = "", text = ""] = SPOKEN.exec(lines.join("\n").trimEnd()) ?? [];
    return {
      row: { value: {}, path, unit: "line", number },
      speaker: speaker.replace(/[\u200e\u200f\u202a-\u202e]|^~\s/g, "").trim(),
      text: text.replace(STAND_IN, "").trim(),
      date,
    };
  });
}
