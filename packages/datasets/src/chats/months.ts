export const MONTH_NAMES =
  "January February March April May June July August September October November December".split(" ");

/** The same names in lower case, to match against lowered text. */
export const MONTHS = MONTH_NAMES.map((name) => name.toLowerCase());
