import { shakeDice } from "@proj/core";
import type { SkillTask, Solution } from "@proj/skill-library";
import { ITEMS } from "../state/words.js";
import type { Case } from "./draw-cases.js";
import { findCase } from "./find-case.js";

/** Its `lookup` and its `call` are one line each. */
export type ReferenceSolution = Required<Omit<Solution, "mistake" | "mistakenLookup">>;

const literals = (values: unknown[]): string => values.map((value) => JSON.stringify(value)).join(", ");

function solutionOf({ scenario, details }: Case): ReferenceSolution {
  const { skill: name = scenario.name, apps, scan, code, generated } = scenario;
  const lines = apps.map((app) => `${app}.login(password("${app}"));`);
  if (scan) {
    const [app, condition] = scan;
    const { pages = "pages", list = "list" } = app === generated?.name ? generated.readers : {};
    lines.push(`const rows = ${app}.${pages}().flatMap(p => ${app}.${list}(p)).filter(x => ${condition});`);
  }
  return {
    lookup: `console.log(docs(${literals(apps)}))`,
    name,
    skill: `function ${name}(${Object.keys(details).join(", ")}) {\n  ${[...lines, code].join("\n  ")}\n}`,
    call: `done(${name}(${literals(Object.values(details))}))`,
  };
}

export function referenceSolution(task: SkillTask): ReferenceSolution {
  return solutionOf(findCase(task.id));
}

/** Names that an API might have had, and that none has. */
const GUESSES = ["search", "all", "update", "fetch", "set"];

/**
 * The reference solution, after a try that fails before it changes anything. That try asks for the docs of an app that does not
 * exist, or leaves out a login, or calls an API by a guessed name.
 */
export function repairedSolution(task: SkillTask): ReferenceSolution & Solution {
  const found = findCase(task.id);
  const solution = solutionOf(found);
  const { lookup, skill, call } = solution;
  const dice = shakeDice(`the mistake in ${task.id}`);
  const app = dice.pick(found.scenario.apps);
  const calls = [...skill.matchAll(new RegExp(`\\b${app}\\.(?!login)\\w+\\(`, "g"))];
  const askingFor = (name: string) => ({ mistakenLookup: lookup.replace(`"${app}"`, `"${name}"`) });
  const writing = (wrong: string) => ({ mistake: `${wrong}\n${call}` });
  const failure = dice.pick([
    askingFor(app.slice(0, -1)),
    askingFor(dice.pick(ITEMS)),
    writing(skill.replace(`${app}.login(password("${app}"));\n  `, "")),
    writing(skill.replace(dice.pick(calls)[0], `${app}.${dice.pick(GUESSES)}(`)),
  ]);
  return { ...solution, ...failure };
}
