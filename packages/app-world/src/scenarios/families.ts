/** Scenarios that ask the same thing of different apps, such as `starSong` and `starNote`. */

import { sum } from "@proj/core";
import type { AnyRow, Row, State } from "../state/state.js";
import { change, drop, where } from "./goal-parts.js";
import type { Scenario } from "./scenario.js";

/** What a row is called, the field that puts it in a group, and how a task speaks of one row or all rows of a group. */
const NOUNS = {
  Bill: { app: "bank", field: "day", one: "{day} bill", many: "{day} bills" },
  Hotel: { app: "hotels", field: "city", one: "hotel in {city}", many: "hotels in {city}" },
  Item: { app: "shop", field: "color", one: "{color} item", many: "{color} items" },
  Mail: { app: "mail", field: "from", one: "mail from {from}", many: "mails from {from}" },
  Note: { app: "notes", field: "color", one: "{color} note", many: "{color} notes" },
  Song: { app: "music", field: "genre", one: "{genre} song", many: "{genre} songs" },
  Task: { app: "todo", field: "day", one: "{day} task", many: "{day} tasks" },
} as const;

type Noun = keyof typeof NOUNS;

/** By the name of its API: two phrasings, and the fields that it sets. One that sets none removes the row. */
const VERBS = {
  finish: { says: ["Finish ROWS.", "Mark ROWS as finished."], sets: { finished: true } },
  pay: { says: ["Pay ROWS.", "Settle ROWS."], sets: { paid: true } },
  remove: { says: ["Remove ROWS.", "Delete ROWS."], sets: undefined },
  star: { says: ["Star ROWS.", "Put a star on ROWS."], sets: { starred: true } },
};

type Verb = keyof typeof VERBS;

function rowsOf(state: State, noun: Noun): AnyRow[] {
  return state[NOUNS[noun].app] as Row[] as AnyRow[];
}

function goalOf(verb: Verb, noun: Noun): Scenario["goal"] {
  const { sets } = VERBS[verb];
  return (state, match) =>
    sets ? change(rowsOf(state, noun), match, sets) : drop(rowsOf(state, noun), match);
}

/** Picks the group of a random row, which the skill then scans for. */
function aboutGroup(noun: Noun): Pick<Scenario, "draw" | "apps" | "scan"> {
  const { app, field } = NOUNS[noun];
  return {
    draw: (state, dice) => ({ [field]: dice.pick(rowsOf(state, noun))[field] as string }),
    apps: [app],
    scan: [app, `x.${field} == ${field}`],
  };
}

export function actOnOne(verb: Verb, noun: Noun): Scenario {
  const { app } = NOUNS[noun];
  return {
    name: `${verb}${noun}`,
    says: VERBS[verb].says.map((phrase) => phrase.replace("ROWS", `the {name} ${noun.toLowerCase()}`)),
    draw: (state, dice) => ({ name: dice.pick(rowsOf(state, noun)).name }),
    apps: [app],
    code: `${app}.${verb}(${app}.find(name).id);`,
    goal: goalOf(verb, noun),
  };
}

export function actOnGroup(verb: Verb, noun: Noun): Scenario {
  const { app, one, many } = NOUNS[noun];
  return {
    ...aboutGroup(noun),
    name: `${verb}${noun}s`,
    says: VERBS[verb].says.map((phrase, i) =>
      phrase.replace("ROWS", i === 0 ? `every ${one}` : `all ${many}`),
    ),
    code: `for (const x of rows) ${app}.${verb}(x.id);`,
    goal: goalOf(verb, noun),
  };
}

export function countGroup(noun: Noun): Scenario {
  const { many } = NOUNS[noun];
  return {
    ...aboutGroup(noun),
    name: `count${noun}s`,
    says: [`How many ${many} are there?`, `Count all ${many}.`],
    code: "return rows.length;",
    goal: (state, match) => where(rowsOf(state, noun), match).length,
  };
}

export function sumGroup(noun: Noun, field: "amount" | "price"): Scenario {
  const { one, many } = NOUNS[noun];
  return {
    ...aboutGroup(noun),
    name: `sum${noun}s`,
    says: [`What is the total ${field} of all ${many}?`, `Add up the ${field} of every ${one}.`],
    code: `return rows.reduce((n, x) => n + x.${field}, 0);`,
    goal: (state, match) => sum(where(rowsOf(state, noun), match).map((row) => row[field] as number)),
  };
}

export function cheapestInGroup(noun: "Hotel" | "Item"): Scenario {
  const { one } = NOUNS[noun];
  return {
    ...aboutGroup(noun),
    name: `cheapest${noun}`,
    says: [`What is the cheapest ${one}?`, `Name the ${one} with the lowest price.`],
    code: "return rows.sort((a, b) => a.price - b.price)[0].name;",
    goal: (state, match) =>
      where(rowsOf(state, noun), match).sort((a, b) => Number(a.price) - Number(b.price))[0]?.name,
  };
}
