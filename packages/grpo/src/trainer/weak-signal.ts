import { mean } from "@proj/core";
import type { Settings } from "./settings.js";
import type { StepMetrics } from "./step-metrics.js";

const SILENT_STEPS = 5;
const WEAK_STEPS = 20;
/** With this share of groups tied, most of a run's time teaches nothing. */
const WEAK_SHARE = 0.75;
const REMEDY = "Unless the tasks are solved, try a graded reward such as F1, larger groups, or a warm start.";

/** Gives a function that is told of each step, and warns once if the rewards give little to learn from. */
export function weakSignalWarner(
  { steps }: Pick<Settings, "steps">,
  warn: (message: string) => void,
): (metrics: StepMetrics) => void {
  const silentSteps = Math.min(SILENT_STEPS, Math.max(2, steps));
  const shares: number[] = [];
  let hasWarned = false;
  const recent = (count: number): number => (shares.length < count ? 0 : mean(shares.slice(-count)));
  return ({ noSignalShare }) => {
    if (hasWarned || typeof noSignalShare !== "number") return;
    shares.push(noSignalShare);
    const [isSilent, tied] = [recent(silentSteps) === 1, recent(WEAK_STEPS)];
    hasWarned = isSilent || tied >= WEAK_SHARE;
    if (isSilent)
      warn(
        `For ${silentSteps} steps every group's rewards were equal, so those steps taught nothing. ${REMEDY}`,
      );
    else if (hasWarned)
      warn(
        `Over ${WEAK_STEPS} steps, ${Math.round(100 * tied)}% of the groups had equal rewards, which leaves little to learn from. ${REMEDY}`,
      );
  };
}
