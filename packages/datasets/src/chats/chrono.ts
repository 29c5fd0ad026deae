import { createRequire } from "node:module";
import type * as English from "chrono-node/en";

// English alone loads four times faster than the whole package, but Vite cannot resolve its path and Node can.
export const chrono: typeof English = createRequire(import.meta.url)("chrono-node/en");

const UNITS = ["year", "month", "day"] as const;

/** The fields as written, such as "2023-05-08". Going through a Date would move a late hour into another day. */
export function dayOf(parsed: English.ParsedResult["start"]): string {
  return UNITS.map((unit) => String(parsed.get(unit)).padStart(2, "0")).join("-");
}
