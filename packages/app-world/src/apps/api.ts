import { z } from "zod";
import type { State } from "../state/state.js";
import { DAYS } from "../state/words.js";

const text = { schema: z.string().min(1), is: "a string" };
const whole = { schema: z.int().min(1), is: "a whole number from 1" };

/** What the actions of generated apps count in. */
const UNITS = {
  seconds: whole,
  minutes: whole,
  hours: whole,
  days: whole,
  weeks: whole,
  months: whole,
  years: whole,
  rounds: whole,
  terms: whole,
  guests: whole,
};

export type Unit = keyof typeof UNITS;

/** A parameter's name means the same in every app. */
export const PARAMETERS = {
  id: { ...whole, is: "the id of a row" },
  page: whole,
  amount: whole,
  count: whole,
  nights: whole,
  ...UNITS,
  password: text,
  name: text,
  city: text,
  phone: { ...text, is: "a contact's phone" },
  email: { ...text, is: "a contact's email" },
  day: { schema: z.enum(DAYS), is: 'a day such as "Monday"' },
  text: { schema: z.union([text.schema, z.number().transform(String)]), is: "a string or a number" },
};

type Parameter = keyof typeof PARAMETERS;
type Values<Names extends Parameter[]> = {
  [I in keyof Names]: z.output<(typeof PARAMETERS)[Names[I]]["schema"]>;
};

export interface Api {
  parameters: Parameter[];
  does: string;
  /** Throws before it writes, so a refused call changes nothing. */
  run(state: State, ...values: unknown[]): unknown;
}

export interface App {
  /** What the rows are, and their fields. */
  rows: string;
  apis: Record<string, Api>;
}

export function api<Names extends Parameter[]>(
  parameters: [...Names],
  does: string,
  run: (state: State, ...values: Values<Names>) => unknown,
): Api {
  return { parameters, does, run: run as Api["run"] };
}
