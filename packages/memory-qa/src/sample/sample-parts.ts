import { InputError } from "@proj/datasets";
import type { SeededRandom } from "../seeded-random.js";

const DAY_MS = 86_400_000;

export function checkCount(conversations: number): void {
  if (Number.isInteger(conversations) && conversations >= 1) return;
  throw new InputError(`conversations must be a whole number, 1 or more, but is ${conversations}.`);
}

/** Each call gives a day from one to eight weeks after the last. */
export function daysFrom(random: SeededRandom): () => string {
  let time = Date.UTC(2021, 0, 1) + random.below(3 * 365) * DAY_MS;
  return () => {
    time += (7 + random.below(50)) * DAY_MS;
    return new Date(time).toISOString().slice(0, 10);
  };
}

export function fill(template: string, name: string, value = ""): string {
  return template.replace("NAME", name).replace("VALUE", value);
}
