import type { Dice } from "@proj/core";
import { APP_NAMES, type Row, type State } from "./state.js";
import { CITIES, COLORS, DAYS, GENRES, ITEMS, MESSAGES, PEOPLE, TITLES, TOPICS } from "./words.js";

const GROUP_SIZES = [2, 3, 4, 5, 6, 7, 8];
const NUMBERS = Array.from({ length: 80 }, (_, i) => 20 + i);

/**
 * Draws a table whose rows fall into three groups. No two groups have the same size and no two rows the same
 * number, so that no question has a tie.
 */
export function drawTable<Fields>(
  dice: Dice,
  names: readonly string[],
  groups: readonly string[],
  fields: (group: string, number: number, name: string) => Fields,
): (Row & Fields)[] {
  const sizes = dice.sample(GROUP_SIZES, 3);
  const members = dice.sample(dice.sample(groups, 3).flatMap((group, i) => Array(sizes[i]).fill(group)));
  const numbers = dice.sample(NUMBERS, members.length);
  return dice
    .sample(names, members.length)
    .map((name, i) => ({ id: i + 1, name, ...fields(members[i], numbers[i] as number, name) }));
}

/** One person's data in every app. */
export function drawState(dice: Dice): State {
  const sometimes = (): boolean => dice.between(1, 4) === 1;
  const cities = dice.sample(CITIES, 3);
  const contacts = drawTable(dice, PEOPLE, cities, (city, age, name) => ({
    city,
    age,
    phone: `555-${dice.between(10, 99)}${age}`,
    email: `${name.toLowerCase()}${dice.between(10, 99)}@example.com`,
    starred: sometimes(),
  }));
  const senders = contacts.map(({ name }) => name);
  return {
    contacts,
    mail: drawTable(dice, TOPICS, senders, (from) => ({ from, starred: sometimes() })),
    bank: drawTable(dice, TOPICS, DAYS, (day, amount) => ({ day, amount, paid: false })),
    music: drawTable(dice, TITLES, GENRES, (genre, plays) => ({ genre, plays, starred: sometimes() })),
    shop: drawTable(dice, ITEMS, COLORS, (color, price) => ({ color, price, starred: sometimes() })),
    notes: drawTable(dice, TOPICS, COLORS, (color) => ({
      color,
      text: dice.pick(MESSAGES),
      starred: sometimes(),
    })),
    todo: drawTable(dice, TOPICS, DAYS, (day, minutes) => ({ day, minutes, finished: sometimes() })),
    hotels: drawTable(dice, TITLES, cities, (city, price) => ({
      city,
      price,
      nights: sometimes() ? dice.between(1, 9) : 0,
      starred: sometimes(),
    })),
    generated: [],
    deeds: [],
    funds: dice.between(1000, 1999),
    passwords: Object.fromEntries(APP_NAMES.map((app) => [app, dice.pick(TITLES) + dice.between(100, 999)])),
  };
}
