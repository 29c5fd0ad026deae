import { type SkillTask, sandboxWorld, type World } from "@proj/skill-library";
import { APPS } from "../apps/apps.js";
import { type Apps, guideTo, sessionFunctions } from "../apps/session-functions.js";
import { changesBetween } from "../state/changes-between.js";
import { copyState } from "../state/state.js";
import { findCase } from "./find-case.js";
import { judge } from "./judge.js";

/** A shell over the task's data, which is drawn anew for each world. */
export async function openAppWorld(task: SkillTask): Promise<World> {
  const { start, wanted, scenario } = findCase(task.id);
  const state = copyState(start);
  const { generated } = scenario;
  const { hotels: _replaced, ...others } = APPS;
  const apps: Apps = generated ? { ...others, [generated.name]: generated } : APPS;
  return sandboxWorld({
    guide: guideTo(apps),
    functions: sessionFunctions(state, apps),
    check: (answer) => judge(wanted, { changes: changesBetween(start, state), answer }),
  });
}
