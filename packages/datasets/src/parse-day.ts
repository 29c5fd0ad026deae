import { createRequire } from "node:module";
import type * as chrono from "chrono-node/en";
import { InputError } from "./input-error.js";

// English alone loads four times faster than the whole package, but Vite cannot resolve its path and Node can.
const { Chrono, configuration }: typeof chrono = createRequire(import.meta.url)("chrono-node/en");

const UNITS = ["year", "month", "day"] as const;

// Strict mode has no "yesterday" or "last week", which would bring in the clock.
const monthFirst = new Chrono(configuration.createConfiguration(true, false));
const dayFirst = new Chrono(configuration.createConfiguration(true, true));

/** The calendar day written in `text`: "1:56 pm on 8 May, 2023" gives "2023-05-08". Time and zone are ignored. */
export function parseDay(text: string, where: string): string {
  const american = findDay(monthFirst, text);
  const european = findDay(dayFirst, text);
  if (american === undefined || european === undefined) {
    throw new InputError(
      `${where} is ${JSON.stringify(text)}, which is not one calendar day with a four-digit year. Write it like "8 May 2023" or "2023-05-08".`,
    );
  }
  if (american !== european) {
    throw new InputError(
      `${where} is ${JSON.stringify(text)}, which is ambiguous: day and month could be either way round. Write "${european}" or "${american}".`,
    );
  }
  return american;
}

function findDay(parser: chrono.Chrono, text: string): string | undefined {
  const [found, ...others] = parser.parse(text).filter(({ start }) => start.isCertain("day"));
  if (!found || others.length > 0 || !found.start.isCertain("year")) return undefined;
  if (found.end && UNITS.some((unit) => found.end?.get(unit) !== found.start.get(unit))) return undefined;
  // The fields as written: going through a Date would move a late hour into another day.
  const [year, month, day] = UNITS.map((unit) => String(found.start.get(unit)).padStart(2, "0"));
  // The parser guesses a century for "23/05/08", where even the year's place is unknown.
  return text.match(/\d+/g)?.some((digits) => digits === year) ? `${year}-${month}-${day}` : undefined;
}
