import type { Dice } from "@proj/core";
import { type Api, type App, api } from "../apps/api.js";
import { type Table, table } from "../apps/table.js";
import { drawTable } from "../state/draw-state.js";
import type { AnyRow, State } from "../state/state.js";
import { TITLES } from "../state/words.js";
import { READERS, REMOVING, type Synonyms, type Unit, type Vocabulary } from "./vocabulary.js";

/** An API that changes one row. */
export interface Action {
  name: string;
  /** What a task may call it. */
  verbs: Synonyms;
  /** What its docs say. */
  does: string;
  /** In the order in which it takes them. The row is given as its `id` or its `name`. */
  parameters: ("id" | "name" | Unit)[];
  /** The field that it sets, to its count if it takes one, and otherwise to true. With no field, it removes the row. */
  field?: string;
}

export interface GeneratedApp extends App {
  name: string;
  noun: string;
  groupField: string;
  numberField: string;
  unit: Unit;
  readers: Record<keyof typeof READERS, string>;
  actions: Record<"mark" | "set" | "remove", Action>;
  drawRows(dice: Dice): AnyRow[];
}

function apiOf({ parameters, does, field }: Action, rows: Table<"generated">): Api {
  return api(parameters, does, (state: State, ...values) => {
    const given = Object.fromEntries(parameters.map((parameter, i) => [parameter, values[i]]));
    const { id, name } = given as { id?: number; name: string };
    const row: AnyRow = id === undefined ? rows.find(state, name) : rows.get(state, id);
    if (field === undefined) state.generated.splice(state.generated.indexOf(row), 1);
    else Object.assign(row, { [field]: given[field] ?? true });
  });
}

/** An app whose names and signatures cannot be known without its docs. */
export function drawApp(vocabulary: Vocabulary, dice: Dice): GeneratedApp {
  const noun = dice.pick(vocabulary.nouns);
  const name = `${noun}s`;
  const [groupField, groups] = dice.pick(vocabulary.groups);
  const numberField = dice.pick(vocabulary.numberFields);
  const [unit, settingVerbs] = dice.pick(vocabulary.setting);
  const marks = dice.sample(vocabulary.marking, 2);

  const usuallyFirst = <T>(choices: readonly T[]): T =>
    dice.pick([true, false]) ? (choices[0] as T) : dice.pick(choices);
  const readers = {
    pages: usuallyFirst(READERS.pages),
    list: usuallyFirst(READERS.list),
    find: usuallyFirst(READERS.find),
  };
  const rows = table("generated", `${name}.${readers.list}`);
  const key = usuallyFirst(["id", "name"] as const);
  const action = (
    verbs: Synonyms,
    does: string,
    field?: string,
    parameters: Action["parameters"] = [key],
  ): Action => ({
    name: dice.pick(verbs),
    verbs,
    does,
    parameters,
    field,
  });
  const marking = marks.map(([field, verbs]) => action(verbs, `Marks the row as ${field}.`, field));
  const set = action(
    settingVerbs,
    `Sets the row's ${unit}.`,
    unit,
    usuallyFirst([
      [key, unit],
      [unit, key],
    ]),
  );
  const remove = action(REMOVING, rows.remove.does);

  const flags = marks.map(([field]) => field);
  return {
    name,
    noun,
    groupField,
    numberField,
    unit,
    readers,
    actions: { mark: marking[0] as Action, set, remove },
    rows: `${name}: id name ${[groupField, numberField, unit, ...flags].join(" ")}`,
    apis: {
      [readers.pages]: rows.reading.pages,
      [readers.list]: rows.reading.list,
      [readers.find]: rows.reading.find,
      ...Object.fromEntries(
        dice.sample([...marking, set, remove]).map((one) => [one.name, apiOf(one, rows)]),
      ),
    },
    drawRows: (random) =>
      drawTable(random, TITLES, groups, (group, number) => ({
        [groupField]: group,
        [numberField]: number,
        [unit]: 0,
        ...Object.fromEntries(flags.map((field) => [field, false])),
      })),
  };
}
