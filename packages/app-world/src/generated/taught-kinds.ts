/** The training scenarios' kinds of task, for any generated app. */
import type { Dice } from "@proj/core";
import { named, where } from "../scenarios/goal-parts.js";
import type { Details } from "../scenarios/scenario.js";
import { MESSAGES } from "../state/words.js";
import type { GeneratedApp } from "./draw-app.js";
import { capital } from "./invented-words.js";
import {
  addNote,
  callOf,
  changeRows,
  EACH,
  FRIEND,
  freeTopic,
  groupOf,
  inOrder,
  type Kind,
  type Kinds,
  namedRow,
  rowsIn,
  sendTo,
  totalOf,
  withVerbs,
} from "./task-parts.js";

/** How a task speaks of what it sends, and how that is drawn. */
function whatIsSent({ action, name }: GeneratedApp): { phrase: string; draw(dice: Dice): Details } {
  return action.parameters.includes("text")
    ? { phrase: `the word {text} through ${name}`, draw: (dice) => ({ text: dice.pick(MESSAGES) }) }
    : { phrase: `{amount} dollars through ${name}`, draw: (dice) => ({ amount: dice.between(2, 50) }) };
}

const actOnOne: Kind = (app) => {
  const { name, parameters, field } = app.action;
  const unit = parameters.length > 1 ? field : undefined;
  return {
    skill: `${name}${capital(app.noun)}`,
    says: withVerbs(app, `VERB the {name} ${app.noun}${unit ? ` for {${unit}} ${unit}` : ""}.`),
    draw: (state, dice) => ({
      name: dice.pick(state.generated).name,
      ...(unit && { [unit]: dice.between(2, 9) }),
    }),
    code: callOf(app, namedRow(app)),
    goal: changeRows(app),
  };
};

const actOnGroup: Kind = (app) => {
  const { one, many, about } = groupOf(app);
  return {
    ...about,
    skill: `${app.action.name}${capital(app.name)}`,
    says: withVerbs(app, `VERB every ${one}.`, `VERB all ${many}.`),
    code: `for (const x of rows) ${callOf(app, EACH)}`,
    goal: changeRows(app),
  };
};

const getNumber: Kind = ({ name, noun, measure: [field], readers }) => ({
  skill: `get${capital(field)}`,
  says: [`What is the ${field} of the {name} ${noun}?`, `Tell me the ${field} of the {name} ${noun}.`],
  draw: (state, dice) => ({ name: dice.pick(state.generated).name }),
  code: `return ${name}.${readers.find}(name).${field};`,
  goal: (state, details) => named(state.generated, String(details.name))[field],
});

const countGroup: Kind = (app) => {
  const { many, about } = groupOf(app);
  return {
    ...about,
    skill: `count${capital(app.name)}`,
    says: [`How many ${many} are there?`, `Count all ${many}.`],
    code: "return rows.length;",
    goal: (state, match) => rowsIn(state, match).length,
  };
};

const sumGroup: Kind = (app) => {
  const { one, many, about } = groupOf(app);
  const [field] = app.measure;
  return {
    ...about,
    skill: `sum${capital(app.name)}`,
    says: [`What is the total ${field} of all ${many}?`, `Add up the ${field} of every ${one}.`],
    code: `return rows.reduce((n, x) => n + x.${field}, 0);`,
    goal: (state, match) => totalOf(app, state, match),
  };
};

const lowestInGroup: Kind = (app) => {
  const { one, about } = groupOf(app);
  const [field, least] = app.measure;
  return {
    ...about,
    skill: `lowest${capital(app.noun)}`,
    says: [
      least ? `What is the ${least} ${one}?` : `Which ${one} has the least ${field}?`,
      `Name the ${one} with the lowest ${field}.`,
    ],
    code: `return rows.sort((a, b) => a.${field} - b.${field})[0].name;`,
    goal: (state, match) => inOrder(app, state, match)[0]?.name,
  };
};

const sendToFriend: Kind = (app) => {
  const { phrase, draw } = whatIsSent(app);
  return {
    skill: `${app.action.name}Friend`,
    says: withVerbs(app, `VERB {friend} ${phrase}.`),
    draw: (state, dice) => ({ friend: dice.pick(state.contacts).name, ...draw(dice) }),
    apps: ["contacts", app.name],
    code: callOf(app, FRIEND),
    goal: (state, { friend, text, amount }) => sendTo(app, state, friend, text ?? amount),
  };
};

const sendToCity: Kind = (app) => {
  const { phrase, draw } = whatIsSent(app);
  return {
    skill: `${app.action.name}City`,
    says: withVerbs(app, `VERB every contact in {city} ${phrase}.`, `VERB all contacts in {city} ${phrase}.`),
    draw: (state, dice) => ({ city: dice.pick(state.contacts).city, ...draw(dice) }),
    apps: ["contacts", app.name],
    scan: ["contacts", "x.city == city"],
    code: `for (const x of rows) ${callOf(app, EACH)}`,
    goal: (state, { city, text, amount }) => {
      for (const { name } of where(state.contacts, { city: String(city) }))
        sendTo(app, state, name, text ?? amount);
    },
  };
};

const passToFriend: Kind = (app) => ({
  skill: `${app.action.name}${capital(app.noun)}`,
  says: withVerbs(app, `VERB the {name} ${app.noun} to {friend}.`),
  draw: (state, dice) => ({ name: dice.pick(state.generated).name, friend: dice.pick(state.contacts).name }),
  apps: ["contacts", app.name],
  code: callOf(app, { ...namedRow(app), ...FRIEND }),
  goal: (state, { name, friend }) => sendTo(app, state, friend, name),
});

const noteCount: Kind = (app) => {
  const { many, about } = groupOf(app);
  return {
    ...about,
    skill: `note${capital(app.name)}`,
    says: [`Write the number of ${many} in a new {name} note.`, `Count all ${many} into a new {name} note.`],
    draw: (state, dice) => ({
      ...about.draw(state, dice),
      name: freeTopic(state, dice),
    }),
    apps: [app.name, "notes"],
    code: "notes.add(name, rows.length);",
    goal: (state, { name, ...match }) => addNote(state, name, rowsIn(state, match).length),
  };
};

export const TAUGHT_KINDS: Kinds = {
  MarkOne: [actOnOne, "mark"],
  SetOne: [actOnOne, "set"],
  RemoveOne: [actOnOne, "remove"],
  MarkGroup: [actOnGroup, "mark"],
  RemoveGroup: [actOnGroup, "remove"],
  GetNumber: [getNumber, "mark"],
  CountGroup: [countGroup, "mark"],
  SumGroup: [sumGroup, "set"],
  LowestInGroup: [lowestInGroup, "set"],
  SendFriend: [sendToFriend, "send"],
  SendCity: [sendToCity, "send"],
  PassOne: [passToFriend, "pass"],
  NoteCount: [noteCount, "mark"],
};
