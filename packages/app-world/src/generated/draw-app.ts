import type { Dice } from "@proj/core";
import { type Api, type App, api, type Unit } from "../apps/api.js";
import { knownContact } from "../apps/apps.js";
import { type Table, table } from "../apps/table.js";
import { drawTable } from "../state/draw-state.js";
import type { AnyRow, State } from "../state/state.js";
import { TITLES } from "../state/words.js";
import {
  type Grouping,
  type Measure,
  READERS,
  REMOVING,
  type Synonyms,
  type Vocabulary,
} from "./vocabulary.js";

/** An API that changes one row, or sends something to a contact. */
interface Action {
  name: string;
  /** What a task may call it. */
  verbs: Synonyms;
  /** What its docs say. */
  does: string;
  /** In the order in which it takes them. A row is given as its `id` or its `name`, and a contact as a `phone` or an `email`. */
  parameters: ("id" | "name" | "phone" | "email" | "text" | "amount" | Unit)[];
  /** The field that it sets, to its count if it takes one, and otherwise to true. */
  field?: string;
}

/** `send` gives a contact a text or some dollars, and `pass` gives them a row. */
export type ActionKind = "mark" | "set" | "remove" | "send" | "pass";

export interface GeneratedApp extends App {
  name: string;
  noun: string;
  grouping: Grouping;
  measure: Measure;
  readers: Record<keyof typeof READERS, string>;
  /** The one that the app was drawn for. */
  action: Action;
  drawRows(dice: Dice): AnyRow[];
}

function apiOf({ name: verb, parameters, does, field }: Action, rows: Table<"generated">): Api {
  return api(parameters, does, (state: State, ...values) => {
    const given = Object.fromEntries(parameters.map((parameter, i) => [parameter, values[i]]));
    const row = (): AnyRow =>
      "id" in given ? rows.get(state, Number(given.id)) : rows.find(state, String(given.name));
    const address = parameters.find((parameter) => parameter === "phone" || parameter === "email");
    if (address) {
      const to = knownContact(state, address, String(given[address]));
      state.deeds.push({ kind: "generated", verb, to, sent: given.text ?? given.amount ?? row().name });
    } else if (field) Object.assign(row(), { [field]: given[field] ?? true });
    else state.generated.splice(state.generated.indexOf(row()), 1);
  });
}

const usuallyFirst = <T>(dice: Dice, choices: readonly T[]): T =>
  dice.pick([true, false]) ? (choices[0] as T) : dice.pick(choices);

/** One action of each kind, and a second that marks. */
function drawActions(vocabulary: Vocabulary, dice: Dice): [ActionKind, Action][] {
  const key = usuallyFirst(dice, ["id", "name"] as const);
  const address = dice.pick(["phone", "email"] as const);
  const unit = dice.pick(vocabulary.units);
  const sent = dice.pick(["text", "amount"] as const);
  const action = (
    verbs: Synonyms,
    does: string,
    parameters: Action["parameters"],
    field?: string,
  ): Action => ({
    name: usuallyFirst(dice, verbs),
    verbs,
    does,
    parameters: usuallyFirst(dice, [parameters, parameters.toReversed()]),
    field,
  });
  return [
    ...dice
      .sample(vocabulary.marking, 2)
      .map(([field, verbs]): [ActionKind, Action] => [
        "mark",
        action(verbs, `Marks the row as ${field}.`, [key], field),
      ]),
    ["set", action(dice.pick(vocabulary.setting), `Sets the row's ${unit}.`, [key, unit], unit)],
    ["remove", action(REMOVING, "Removes the row. Later rows move up the pages.", [key])],
    ["send", action(dice.pick(vocabulary.sending[sent]), `Sends a contact the ${sent}.`, [address, sent])],
    ["pass", action(dice.pick(vocabulary.sending.row), "Sends a contact the row.", [key, address])],
  ];
}

/** An app whose names and signatures cannot be known without its docs. It has an action of the `wanted` kind, and a few others. */
export function drawApp(vocabulary: Vocabulary, wanted: ActionKind, dice: Dice): GeneratedApp {
  const noun = dice.pick(vocabulary.nouns);
  const name = `${noun}s`;
  const grouping = dice.pick(vocabulary.groupings);
  const measure = dice.pick(vocabulary.measures);
  const readers = {
    pages: usuallyFirst(dice, READERS.pages),
    list: usuallyFirst(dice, READERS.list),
    find: usuallyFirst(dice, READERS.find),
  };
  const drawn = drawActions(vocabulary, dice);
  const [, action] = drawn.find(([kind]) => kind === wanted) as [ActionKind, Action];
  const actions = [action];
  for (const [, other] of dice.sample(drawn, dice.between(2, 4))) {
    // Where two actions share a verb, a task could mean either.
    if (!actions.some(({ verbs }) => verbs.some((verb) => other.verbs.includes(verb)))) actions.push(other);
  }
  const listed = dice.sample(actions);
  const rows = table("generated", `${name}.${readers.list}`);
  const unset = Object.fromEntries(
    listed.flatMap(({ field, parameters }) => (field ? [[field, parameters.length > 1 ? 0 : false]] : [])),
  );
  return {
    name,
    noun,
    grouping,
    measure,
    readers,
    action,
    rows: `${name}: id name ${[grouping[0], measure[0], ...Object.keys(unset)].join(" ")}`,
    apis: {
      [readers.pages]: rows.reading.pages,
      [readers.list]: rows.reading.list,
      [readers.find]: rows.reading.find,
      ...Object.fromEntries(listed.map((one) => [one.name, apiOf(one, rows)])),
    },
    drawRows: (random) =>
      drawTable(random, TITLES, grouping[1], (group, number) => ({
        [grouping[0]]: group,
        [measure[0]]: number,
        ...unset,
      })),
  };
}
