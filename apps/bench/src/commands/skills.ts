import type { Context, Report } from "../command.js";
import { InputError } from "../input-error.js";
import { openRunLibrary } from "../skills/run-library.js";
import { table } from "../terminal/tables.js";

export async function run({ args: [folder = "", name] }: Context): Promise<Report> {
  const all = (await openRunLibrary(folder)).list();
  if (name === undefined) {
    const rows = all.map((skill) => [skill.name, skill.scenario, skill.instruction]);
    const text = all.length > 0 ? table(rows, ["skill", "scenario", "written for"]) : "The library is empty.";
    return { json: { skills: all }, text };
  }
  const skills = all.filter((skill) => skill.name === name);
  if (skills.length === 0)
    throw new InputError(`${folder} has no skill "${name}". Leave out the name for a list.`);
  return { json: { skills }, text: skills.map(({ source }) => source).join("\n\n") };
}
