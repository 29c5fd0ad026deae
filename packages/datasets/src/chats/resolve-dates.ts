import type { ParsedResult } from "chrono-node/en";
import { chrono, dayOf } from "./chrono.js";
import { formatDay } from "./format-day.js";

/** The library also reads "for 3 years" and "in the morning" as dates. Only phrases with one of these words are. */
const RELATIVE = /\b(yesterday|today|tonight|tomorrow|ago|last|next|this)\b/i;
/** It takes "a few" for three, which would state a day that nobody said. */
const VAGUE = /\b(few|several)\b/i;

function meaningOf({ text, start }: ParsedResult, said: string): string {
  const day = dayOf(start);
  const spelled = formatDay(day);
  if (/\byears?\b/i.test(text)) return day.slice(0, 4);
  if (
    /\bmonths?\b/i.test(text) ||
    (start.isCertain("month") && !start.isCertain("day") && !start.isCertain("weekday"))
  )
    return spelled.replace(/^\d+ /, "");
  const [, which = "", span] = /\b(last|next|this|past) (week(?:end)?)\b/i.exec(text.toLowerCase()) ?? [];
  // A week has no agreed first day, so it is named by the day of speaking.
  if (span) return `the ${span} ${{ next: "after", this: "of" }[which] ?? "before"} ${formatDay(said)}`;
  return spelled;
}

/**
 * Follows each relative date in English text with what it meant on the day that it was said. On "2023-05-08",
 * "I sailed yesterday" gives "I sailed yesterday (7 May 2023)". The clock and the time zone play no part.
 */
export function resolveDates(text: string, said: string): string {
  if (!RELATIVE.test(text)) return text;
  formatDay(said);
  const reference = { instant: new Date(`${said}T12:00:00Z`), timezone: 0 };
  let [resolved, done] = ["", 0];
  for (const found of chrono.casual.parse(text, reference)) {
    if (found.end || !RELATIVE.test(found.text) || VAGUE.test(found.text)) continue;
    if (!/^\d{4}-/.test(dayOf(found.start))) continue;
    const end = found.index + found.text.replace(/\W+$/, "").length;
    // "today (8 May 2023)'s" would not read.
    if (/^['’]/.test(text.slice(end))) continue;
    resolved += `${text.slice(done, end)} (${meaningOf(found, said)})`;
    done = end;
  }
  return resolved + text.slice(done);
}
