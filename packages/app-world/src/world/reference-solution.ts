import type { SkillTask } from "@proj/skill-library";
import { findCase } from "./find-case.js";

export interface ReferenceSolution {
  /** One line that prints the docs of the apps needed. */
  lookup: string;
  name: string;
  /** The source of the function `name`, which is the same for all tasks of the scenario. */
  skill: string;
  /** One line that calls the skill with this task's details, and finishes. */
  call: string;
}

const literals = (values: unknown[]): string => values.map((value) => JSON.stringify(value)).join(", ");

export function referenceSolution(task: SkillTask): ReferenceSolution {
  const { scenario, details } = findCase(task.id);
  const { name, apps, scan, code } = scenario;
  const lines = apps.map((app) => `${app}.login(password("${app}"));`);
  if (scan) {
    const [app, condition] = scan;
    lines.push(`const rows = ${app}.pages().flatMap(p => ${app}.list(p)).filter(x => ${condition});`);
  }
  return {
    lookup: `console.log(docs(${literals(apps)}))`,
    name,
    skill: `function ${name}(${Object.keys(details).join(", ")}) {\n  ${[...lines, code].join("\n  ")}\n}`,
    call: `done(${name}(${literals(Object.values(details))}))`,
  };
}
