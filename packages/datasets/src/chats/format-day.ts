import { InputError } from "@proj/core";
import { MONTH_NAMES } from "./months.js";

/** Spells a calendar day as LoCoMo's answers do: "2023-05-08" gives "8 May 2023". */
export function formatDay(day: string): string {
  const date = new Date(`${day}T00:00:00Z`);
  // Date rolls 30 February over into March, so only a round trip shows that the day exists.
  if (Number.isNaN(date.getTime()) || date.toISOString().slice(0, 10) !== day) {
    throw new InputError(`${JSON.stringify(day)} is not a calendar day. Write it like "2023-05-08".`);
  }
  return `${date.getUTCDate()} ${MONTH_NAMES[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
}
