/** The training scenarios' kinds of task, each on an app that is drawn anew for every seed. */
import { omit, shakeDice, sum } from "@proj/core";
import { change, drop, named, where } from "../scenarios/goal-parts.js";
import type { Details, Scenario } from "../scenarios/scenario.js";
import type { AnyRow, State } from "../state/state.js";
import { type Action, drawApp, type GeneratedApp } from "./draw-app.js";
import { HELD_OUT_WORDS, TRAINING_WORDS, type Vocabulary } from "./vocabulary.js";

type Kind = (app: GeneratedApp) => Omit<Scenario, "name" | "apps">;

const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** The call of an action, on the row that `row` gives in code. */
function callOf(
  { name: app }: GeneratedApp,
  { name, parameters }: Action,
  row: { id: string; name: string },
): string {
  const values = parameters.map((parameter) =>
    parameter === "id" || parameter === "name" ? row[parameter] : parameter,
  );
  return `${app}.${name}(${values.join(", ")});`;
}

/** Does the action to the rows that match, with no API between. */
function goalOf({ field }: Action): Scenario["goal"] {
  return ({ generated }, details) => {
    if (field === undefined) return drop(generated, details);
    return change(generated, omit(details, [field]), { [field]: details[field] ?? true });
  };
}

function onOne(app: GeneratedApp, action: Action, unit?: string): ReturnType<Kind> {
  const { name, noun, readers } = app;
  return {
    skill: `${action.name}${capital(noun)}`,
    says: action.verbs.map(
      (verb) => `${capital(verb)} the {name} ${noun}${unit ? ` for {${unit}} ${unit}` : ""}.`,
    ),
    draw: (state, dice) => ({
      name: dice.pick(state.generated).name,
      ...(unit && { [unit]: dice.between(2, 9) }),
    }),
    code: callOf(app, action, { id: `${name}.${readers.find}(name).id`, name: "name" }),
    goal: goalOf(action),
  };
}

function aboutGroup({ name, groupField }: GeneratedApp): Pick<Scenario, "draw" | "scan"> {
  return {
    draw: (state, dice) => ({ [groupField]: dice.pick(state.generated)[groupField] as string }),
    scan: [name, `x.${groupField} == ${groupField}`],
  };
}

const groupIn = (state: State, match: Details): AnyRow[] => where(state.generated, match);

function onGroup(app: GeneratedApp, action: Action): ReturnType<Kind> {
  const { name, noun, groupField } = app;
  return {
    ...aboutGroup(app),
    skill: `${action.name}${capital(name)}`,
    says: action.verbs.flatMap((verb) => [
      `${capital(verb)} every {${groupField}} ${noun}.`,
      `${capital(verb)} all {${groupField}} ${name}.`,
    ]),
    code: `for (const x of rows) ${callOf(app, action, { id: "x.id", name: "x.name" })}`,
    goal: goalOf(action),
  };
}

const KINDS: Record<string, Kind> = {
  MarkOne: (app) => onOne(app, app.actions.mark),
  SetOne: (app) => onOne(app, app.actions.set, app.unit),
  RemoveOne: (app) => onOne(app, app.actions.remove),
  MarkGroup: (app) => onGroup(app, app.actions.mark),
  RemoveGroup: (app) => onGroup(app, app.actions.remove),
  GetNumber: ({ name, noun, numberField, readers }) => ({
    skill: `get${capital(numberField)}`,
    says: [
      `What is the ${numberField} of the {name} ${noun}?`,
      `Tell me the ${numberField} of the {name} ${noun}.`,
    ],
    draw: (state, dice) => ({ name: dice.pick(state.generated).name }),
    code: `return ${name}.${readers.find}(name).${numberField};`,
    goal: (state, details) => named(state.generated, String(details.name))[numberField],
  }),
  SumGroup: (app) => ({
    ...aboutGroup(app),
    skill: `sum${capital(app.name)}`,
    says: [
      `What is the total ${app.numberField} of all {${app.groupField}} ${app.name}?`,
      `Add up the ${app.numberField} of every {${app.groupField}} ${app.noun}.`,
    ],
    code: `return rows.reduce((n, x) => n + x.${app.numberField}, 0);`,
    goal: (state, match) => sum(groupIn(state, match).map((row) => Number(row[app.numberField]))),
  }),
  LowestInGroup: (app) => ({
    ...aboutGroup(app),
    skill: `lowest${capital(app.noun)}`,
    says: [
      `Which {${app.groupField}} ${app.noun} has the least ${app.numberField}?`,
      `Name the {${app.groupField}} ${app.noun} with the lowest ${app.numberField}.`,
    ],
    code: `return rows.sort((a, b) => a.${app.numberField} - b.${app.numberField})[0].name;`,
    goal: (state, match) =>
      groupIn(state, match).sort((a, b) => Number(a[app.numberField]) - Number(b[app.numberField]))[0]?.name,
  }),
};

/** A scenario that is another one for each seed. */
export interface GeneratedScenario {
  name: string;
  forSeed(seed: number): Scenario;
}

function scenariosFrom(prefix: string, vocabulary: Vocabulary): GeneratedScenario[] {
  return Object.entries(KINDS).map(([kind, scenarioOn]) => {
    const name = `${prefix}${kind}`;
    return {
      name,
      forSeed(seed) {
        const generated = drawApp(vocabulary, shakeDice(`the app of ${name} ${seed}`));
        return { ...scenarioOn(generated), name, apps: [generated.name], generated };
      },
    };
  });
}

export const TRAIN_GENERATED = scenariosFrom("generated", TRAINING_WORDS);
export const DEV_GENERATED = scenariosFrom("heldOut", HELD_OUT_WORDS);
