/** What the kinds of task on a generated app are put together from. */
import { type Dice, omit, sum } from "@proj/core";
import { change, drop, named, where } from "../scenarios/goal-parts.js";
import type { Details, Scenario } from "../scenarios/scenario.js";
import type { AnyRow, State } from "../state/state.js";
import { TOPICS } from "../state/words.js";
import type { ActionKind, GeneratedApp } from "./draw-app.js";
import { capital } from "./invented-words.js";

/**
 * A kind of task, which makes a scenario for any generated app. A scenario that leaves out `apps` needs only
 * that app.
 */
export type Kind = (app: GeneratedApp) => Omit<Scenario, "name" | "apps"> & Partial<Pick<Scenario, "apps">>;

/** Kinds of task by name, each with the kind of action that its app must have. */
export type Kinds = Record<string, [Kind, ActionKind]>;

/** Each phrasing, with each of the action's verbs in the place of VERB. */
export const withVerbs = ({ action }: GeneratedApp, ...phrasings: string[]): string[] =>
  action.verbs.flatMap((verb) => phrasings.map((phrasing) => phrasing.replace("VERB", capital(verb))));

/** The call of the app's action. `code` has each argument that is not simply a parameter of the skill. */
export function callOf({ name, action }: GeneratedApp, code: Record<string, string>): string {
  return `${name}.${action.name}(${action.parameters.map((parameter) => code[parameter] ?? parameter).join(", ")});`;
}

export const namedRow = ({ name, readers }: GeneratedApp): { id: string } => ({
  id: `${name}.${readers.find}(name).id`,
});
export const FRIEND = { phone: "contacts.find(friend).phone", email: "contacts.find(friend).email" };
export const EACH = { id: "x.id", name: "x.name", phone: "x.phone", email: "x.email" };

/** Does the action to the rows that match, with no API between. */
export function changeRows({ action: { field } }: GeneratedApp): Scenario["goal"] {
  return ({ generated }, details) => {
    if (field === undefined) return drop(generated, details);
    return change(generated, omit(details, [field]), { [field]: details[field] ?? true });
  };
}

export function sendTo({ action }: GeneratedApp, state: State, friend: unknown, sent: unknown): void {
  const to = named(state.contacts, String(friend))[action.parameters.includes("phone") ? "phone" : "email"];
  state.deeds.push({ kind: "generated", verb: action.name, to, sent });
}

interface Group {
  /** How a task speaks of one of its rows, and of all. */
  one: string;
  many: string;
  /** How it is drawn, and how the skill finds it. */
  about: Pick<Scenario, "draw" | "scan">;
}

export function groupOf({ name, noun, grouping: [field, , preposition] }: GeneratedApp): Group {
  const phrase = (rows: string): string =>
    preposition ? `${rows} ${preposition} {${field}}` : `{${field}} ${rows}`;
  const about: Group["about"] = {
    draw: (state, dice) => ({ [field]: dice.pick(state.generated)[field] as string }),
    scan: [name, `x.${field} == ${field}`],
  };
  return { one: phrase(noun), many: phrase(name), about };
}

export const rowsIn = (state: State, match: Details): AnyRow[] => where(state.generated, match);

export const freeTopic = (state: State, dice: Dice): string =>
  dice.pick(TOPICS.filter((topic) => !named(state.notes, topic)));

export function addNote(state: State, name: unknown, text: unknown): void {
  state.notes.push({ id: 0, name: String(name), color: "white", text: String(text), starred: false });
}

/** The rows that match, from the least of the app's measure to the most. */
export const inOrder = ({ measure: [field] }: GeneratedApp, state: State, match: Details): AnyRow[] =>
  rowsIn(state, match).sort((a, b) => Number(a[field]) - Number(b[field]));

export const totalOf = ({ measure: [field] }: GeneratedApp, state: State, match: Details): number =>
  sum(rowsIn(state, match).map((row) => Number(row[field])));
