import { formatDay } from "./format-day.js";
import { MONTHS } from "./months.js";

const NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split(" ");
const WEEKDAYS = "mon tue wed thu fri sat sun".split(" ");
const DAYS_FROM_NOW: Record<string, number> = { yesterday: -1, today: 0, tonight: 0, tomorrow: 1 };
const STEPS: Record<string, number> = { last: -1, "this past": -1, this: 0, next: 1, "this coming": 1 };

const PART_OF_DAY = "(?:morning|afternoon|evening)";
const WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|wed|thu(?:rs?)?|fri|sat|sun";

/** The English phrases that can count from the day on which they are said. "The next day" counts from some other. */
export const RELATIVE_DATE = new RegExp(
  `\\b(?:${[
    `(?<beyond>day before (?=y)|day after (?=tom))?(?<day>yesterday|today|tonight|tomorrow)(?: ${PART_OF_DAY}| night)?`,
    `this ${PART_OF_DAY}|(?<night>last night)`,
    `(?<which>last|next|this past|this coming|this) (?<span>week(?:end)?|month|year|${MONTHS.join("|")}|(?:${WEEKDAY})(?: ${PART_OF_DAY}| night)?)`,
    `(?<about>(?:about|around|roughly|approximately|almost|nearly|like) )?(?<count>\\d\\d?|a couple(?: of)?|a|${NUMBERS.join("|")}) (?<unit>day|week|month|year)s? ago`,
  ].join("|")})\\b`,
  "gi",
);

/** The day, month or year that lies a number of them after `now`. */
function shifted(now: Date, count: number, unit = "day"): string {
  const [year, month, day] = [now.getUTCFullYear(), now.getUTCMonth(), now.getUTCDate()];
  const spell = (time: number): string => formatDay(new Date(time).toISOString().slice(0, 10));
  if (unit === "year") return String(year + count);
  if (unit === "month") return spell(Date.UTC(year, month + count)).slice("1 ".length);
  return spell(Date.UTC(year, month, day + count * (unit === "week" ? 7 : 1)));
}

/** On a Monday, "next Friday" is in four days to some people and in eleven to others. Such a phrase has no meaning here. */
function meaningOfSpan(now: Date, which: string, span: string): string | undefined {
  const step = STEPS[which] as number;
  if (span === "month" || span === "year") return shifted(now, step, span);
  if (which === "next" && span === "weekend" && now.getUTCDay() % 6 !== 0) return undefined;
  if (which === "this" && span === "weekend" && now.getUTCDay() === 0) return undefined;
  // A week has no agreed first day, so it is named by the day of speaking.
  if (span.startsWith("week")) return `the ${span} ${["before", "of", "after"][step + 1]} ${shifted(now, 0)}`;

  const isMonth = MONTHS.includes(span);
  const [ahead, period, unit] = isMonth
    ? [MONTHS.indexOf(span) - now.getUTCMonth(), 12, "month"]
    : [WEEKDAYS.indexOf(span.slice(0, 3)) - ((now.getUTCDay() + 6) % 7), 7, "day"];
  if (step === 0) return isMonth && Math.abs(ahead) <= 4 ? shifted(now, ahead, unit) : undefined;
  const distance = (step * ahead + period) % period || period;
  // On a Monday, "last Sunday" may be yesterday or a week before that.
  const isAgreed = isMonth || step > 0 ? step * ahead <= 0 : distance > 1;
  const isSure = which.startsWith("this") || isAgreed;
  return isSure ? shifted(now, step * distance, unit) : undefined;
}

/** What a match of `RELATIVE_DATE` means on the day `said`, if people agree on that. */
export function meaningOf({ groups = {} }: RegExpMatchArray, said: string): string | undefined {
  const now = new Date(`${said}T00:00:00Z`);
  const [beyond, day, night, which, span = "", about, count, unit] =
    "beyond day night which span about count unit".split(" ").map((name) => groups[name]?.toLowerCase());
  if (which) return meaningOfSpan(now, which, span);
  if (day) return shifted(now, (DAYS_FROM_NOW[day] as number) * (beyond ? 2 : 1));
  if (!count) return shifted(now, night ? -1 : 0);
  const isCouple = count.includes("couple");
  const number = isCouple ? 2 : count === "a" ? 1 : NUMBERS.indexOf(count) + 1 || Number(count);
  return `${about || isCouple ? "about " : ""}${shifted(now, -number, unit)}`;
}
