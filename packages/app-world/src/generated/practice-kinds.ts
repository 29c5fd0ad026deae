/** Kinds of task that join parts of the taught ones in new ways. No lesson shows them, so they leave RL something to learn. */
import { named } from "../scenarios/goal-parts.js";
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

const setGroup: Kind = (app) => {
  const { one, many, about } = groupOf(app);
  const unit = String(app.action.field);
  return {
    ...about,
    skill: `${app.action.name}${capital(app.name)}`,
    says: withVerbs(
      app,
      `VERB every ${one} for {${unit}} ${unit}.`,
      `VERB all ${many} for {${unit}} ${unit}.`,
    ),
    draw: (state, dice) => ({ ...about.draw(state, dice), [unit]: dice.between(2, 9) }),
    code: `for (const x of rows) ${callOf(app, EACH)}`,
    goal: changeRows(app),
  };
};

const passGroup: Kind = (app) => {
  const { one, many, about } = groupOf(app);
  return {
    ...about,
    skill: `${app.action.name}${capital(app.name)}`,
    says: withVerbs(app, `VERB every ${one} to {friend}.`, `VERB all ${many} to {friend}.`),
    draw: (state, dice) => ({ ...about.draw(state, dice), friend: dice.pick(state.contacts).name }),
    apps: ["contacts", app.name],
    code: `for (const x of rows) ${callOf(app, { ...EACH, ...FRIEND })}`,
    goal: (state, { friend, ...match }) => {
      for (const { name } of rowsIn(state, match)) sendTo(app, state, friend, name);
    },
  };
};

const passToCity: Kind = (app) => ({
  skill: `${app.action.name}City`,
  says: withVerbs(
    app,
    `VERB the {name} ${app.noun} to every contact in {city}.`,
    `VERB the {name} ${app.noun} to all contacts in {city}.`,
  ),
  draw: (state, dice) => ({ name: dice.pick(state.generated).name, city: dice.pick(state.contacts).city }),
  apps: ["contacts", app.name],
  scan: ["contacts", "x.city == city"],
  code: `for (const x of rows) ${callOf(app, { ...EACH, ...namedRow(app), name: "name" })}`,
  goal: (state, { name, city }) => {
    for (const friend of state.contacts) if (friend.city === city) sendTo(app, state, friend.name, name);
  },
});

const highestInGroup: Kind = (app) => {
  const { one, about } = groupOf(app);
  const [field] = app.measure;
  return {
    ...about,
    skill: `highest${capital(app.noun)}`,
    says: [`Which ${one} has the most ${field}?`, `Name the ${one} with the highest ${field}.`],
    code: `return rows.sort((a, b) => b.${field} - a.${field})[0].name;`,
    goal: (state, match) => inOrder(app, state, match).at(-1)?.name,
  };
};

const lowestNumber: Kind = (app) => {
  const { one, many, about } = groupOf(app);
  const [field] = app.measure;
  return {
    ...about,
    skill: `lowest${capital(field)}`,
    says: [`What is the lowest ${field} of all ${many}?`, `Tell me the least ${field} of any ${one}.`],
    code: `return rows.sort((a, b) => a.${field} - b.${field})[0].${field};`,
    goal: (state, match) => inOrder(app, state, match)[0]?.[field],
  };
};

const actOnLowest: Kind = (app) => {
  const { one, about } = groupOf(app);
  const [field] = app.measure;
  const lowest = `rows.sort((a, b) => a.${field} - b.${field})[0]`;
  return {
    ...about,
    skill: `${app.action.name}Lowest`,
    says: withVerbs(app, `VERB the ${one} with the lowest ${field}.`),
    code: callOf(app, { id: `${lowest}.id`, name: `${lowest}.name` }),
    goal: (state, match) => changeRows(app)(state, { name: String(inOrder(app, state, match)[0]?.name) }),
  };
};

const noteSum: Kind = (app) => {
  const { many, about } = groupOf(app);
  const [field] = app.measure;
  return {
    ...about,
    skill: `note${capital(field)}`,
    says: [
      `Write the total ${field} of all ${many} in a new {name} note.`,
      `Add up the ${field} of all ${many} into a new {name} note.`,
    ],
    draw: (state, dice) => ({ ...about.draw(state, dice), name: freeTopic(state, dice) }),
    apps: [app.name, "notes"],
    code: `notes.add(name, rows.reduce((n, x) => n + x.${field}, 0));`,
    goal: (state, { name, ...match }) => addNote(state, name, totalOf(app, state, match)),
  };
};

const noteNumber: Kind = ({ name: app, noun, measure: [field], readers }) => ({
  skill: `note${capital(field)}`,
  says: [`Write the ${field} of the {name} ${noun} in a new {title} note.`],
  draw: (state, dice) => ({ name: dice.pick(state.generated).name, title: freeTopic(state, dice) }),
  apps: [app, "notes"],
  code: `notes.add(title, ${app}.${readers.find}(name).${field});`,
  goal: (state, { name, title }) => addNote(state, title, named(state.generated, String(name))[field]),
});

const getGroup: Kind = ({ name: app, noun, grouping: [field], readers }) => ({
  skill: `get${capital(field)}`,
  says: [`What is the ${field} of the {name} ${noun}?`, `Tell me the ${field} of the {name} ${noun}.`],
  draw: (state, dice) => ({ name: dice.pick(state.generated).name }),
  code: `return ${app}.${readers.find}(name).${field};`,
  goal: (state, { name }) => named(state.generated, String(name))[field],
});

export const PRACTICE_KINDS: Kinds = {
  SetGroup: [setGroup, "set"],
  PassGroup: [passGroup, "pass"],
  PassCity: [passToCity, "pass"],
  HighestInGroup: [highestInGroup, "mark"],
  LowestNumber: [lowestNumber, "set"],
  MarkLowest: [actOnLowest, "mark"],
  NoteSum: [noteSum, "set"],
  NoteNumber: [noteNumber, "mark"],
  GetGroup: [getGroup, "set"],
};
