import { type SkillTask, sandboxWorld, type World } from "@proj/skill-library";
import { GUIDE, sessionFunctions } from "../apps/session-functions.js";
import { changesBetween } from "../state/changes-between.js";
import { copyState } from "../state/state.js";
import { findCase } from "./find-case.js";
import { judge } from "./judge.js";

/** A shell over the task's data, which is drawn anew for each world. */
export async function openAppWorld(task: SkillTask): Promise<World> {
  const { start, wanted } = findCase(task.id);
  const state = copyState(start);
  return sandboxWorld({
    guide: GUIDE,
    functions: sessionFunctions(state),
    check: (answer) => judge(wanted, { changes: changesBetween(start, state), answer }),
  });
}
