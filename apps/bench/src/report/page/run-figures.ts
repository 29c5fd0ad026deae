import type { Run } from "../report-data.js";
import { counted, duration, fixed, range } from "./format.js";
import { testsOf } from "./verdict.js";

export interface Figure {
  value: string;
  note: string;
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

function reward({ steps }: Run): Figure | undefined {
  const rewards = (steps.reward ?? []).filter((value) => value !== null);
  if (rewards.length === 0) return undefined;
  if (rewards.length === 1) return { value: fixed(rewards[0]), note: "one step" };
  const span = Math.ceil(rewards.length / 10);
  return {
    value: `${fixed(mean(rewards.slice(0, span)))} → ${fixed(mean(rewards.slice(-span)))}`,
    note: `first and last ${span > 1 ? `${span} steps` : "step"}`,
  };
}

function validation({ validations: { step = [], reward = [] } }: Run): Figure | undefined {
  if (reward.length === 0) return undefined;
  const best = reward.lastIndexOf(Math.max(...reward.map((value) => value ?? -Infinity)));
  return {
    value: `${fixed(reward[0])} → ${fixed(reward[best])}`,
    note: `first, and best at step ${step[best]}`,
  };
}

function score({ scores }: Run): Figure | undefined {
  const shown = testsOf({ scores })[0] ?? scores.at(-1);
  const [metric = "", [all] = []] = Object.entries(shown?.metrics ?? {})[0] ?? [];
  if (!shown || !all) return undefined;
  const before = scores.find(({ label }) => label === `${shown.label}, untrained`)?.metrics[metric]?.[0];
  return {
    value: `${before ? `${fixed(before.mean)} → ` : ""}${fixed(all.mean)}`,
    note: `${metric} on ${shown.label}${shown.about ? ` (${shown.about})` : ""}, ${range(all)}`,
  };
}

function training({ steps, plannedSteps, seconds }: Run): Figure {
  const done = steps.step?.at(-1) ?? 0;
  return {
    value:
      done < plannedSteps
        ? `${done.toLocaleString("en")} of ${counted(plannedSteps, "step")}`
        : counted(done, "step"),
    note: `in ${duration(Object.values(seconds).reduce((sum, part) => sum + part, 0))}${done < plannedSteps ? ", not finished" : ""}`,
  };
}

/** The figures that sum a run up, by name. */
export const RUN_FIGURES: Record<string, (run: Run) => Figure | undefined> = {
  Reward: reward,
  Validation: validation,
  Score: score,
  Training: training,
};
