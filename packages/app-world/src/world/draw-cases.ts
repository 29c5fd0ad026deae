import { isDeepStrictEqual } from "node:util";
import { type Dice, shakeDice } from "@proj/core";
import type { SkillTask } from "@proj/skill-library";
import type { GeneratedScenario } from "../generated/generated-scenarios.js";
import type { Details, Scenario } from "../scenarios/scenario.js";
import { changesBetween } from "../state/changes-between.js";
import { drawState } from "../state/draw-state.js";
import { copyState, PAGE_SIZE, type State, type TableName } from "../state/state.js";
import type { Outcome } from "./judge.js";

export interface AppTask extends SkillTask {
  /** 1, and one more for paging and for each app after the first. */
  difficulty: 1 | 2 | 3;
  seed: number;
}

/** A task with all that is hidden from the agent. */
export interface Case {
  task: AppTask;
  scenario: Scenario;
  details: Details;
  start: State;
  wanted: Outcome;
}

export const TASKS_PER_SCENARIO = 3;

function outcomeOf(scenario: Scenario, start: State, details: Details): Outcome {
  const end = copyState(start);
  const answer = scenario.goal(end, details);
  return { changes: changesBetween(start, end), answer };
}

/** Whether both doing nothing and stopping at the first page would fail. */
function takesWork({ scenario, start, details, wanted }: Omit<Case, "task">): boolean {
  if (wanted.answer === undefined && wanted.changes.size === 0) return false;
  if (!scenario.scan) return true;
  const app = (scenario.scan[0] === scenario.generated?.name ? "generated" : scenario.scan[0]) as TableName;
  const firstPage = { ...start, [app]: start[app].slice(0, PAGE_SIZE) };
  return !isDeepStrictEqual(outcomeOf(scenario, firstPage, details), wanted);
}

function drawStart({ generated }: Scenario, dice: Dice): State {
  const state = drawState(dice);
  if (!generated) return state;
  const { hotels: password = "", ...passwords } = state.passwords;
  return {
    ...state,
    generated: generated.drawRows(dice),
    passwords: { ...passwords, [generated.name]: password },
  };
}

/** The first `count` tasks of a scenario. Each has its own data, and details that the others do not have. */
export function drawCases(
  given: Scenario | GeneratedScenario,
  seed: number,
  count = TASKS_PER_SCENARIO,
): Case[] {
  const scenario = "forSeed" in given ? given.forSeed(seed) : given;
  // A skill for one generated app is of no use in another.
  const sharesSkills = scenario.generated ? `${scenario.name}-${seed}` : scenario.name;
  const random = shakeDice(`${scenario.name} ${seed}`);
  const difficulty = Math.min(3, scenario.apps.length + (scenario.scan ? 1 : 0)) as AppTask["difficulty"];
  const cases: Case[] = [];
  while (cases.length < count) {
    const start = drawStart(scenario, random);
    const details = scenario.draw(start, random);
    if (cases.some((earlier) => isDeepStrictEqual(earlier.details, details))) continue;
    const hidden = { scenario, details, start, wanted: outcomeOf(scenario, start, details) };
    if (!takesWork(hidden)) continue;
    const instruction = random.pick(scenario.says).replace(/\{(\w+)\}/g, (_, key) => String(details[key]));
    const id = `${scenario.name}-${seed}-${cases.length + 1}`;
    cases.push({ ...hidden, task: { id, scenario: sharesSkills, instruction, difficulty, seed } });
  }
  return cases;
}
