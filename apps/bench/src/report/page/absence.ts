/** Why a section has nothing to show. */
import type { Run } from "../report-data.js";

const ONLY_SUMMARY = "The study's summary does not keep this, and its runs' folders are not beside it.";

/** Why these runs cannot have training logs, or nothing if one of them may. */
export function whyNoLogs(runs: Run[]): string | undefined {
  if (runs.every(({ isSummaryOnly }) => isSummaryOnly)) return ONLY_SUMMARY;
  if (runs.every(({ settings }) => Object.keys(settings).length === 0))
    return "This is an evaluation's folder, with no training in it.";
  return undefined;
}

/** Why a section about RL steps is empty. `otherwise` is the reason to give if some steps were made. */
export function whyNoSteps(runs: Run[], otherwise: string): string {
  const reason = whyNoLogs(runs);
  if (reason || runs.some(({ steps }) => steps.step)) return reason ?? otherwise;
  return runs.every(({ plannedSteps }) => plannedSteps === 0)
    ? "No RL step was asked for."
    : "No RL step has been made yet.";
}

export function whyNoValidation(runs: Run[]): string {
  const reason = whyNoLogs(runs);
  if (reason) return reason;
  if (runs.every(({ settings }) => settings.evalEvery === "0")) return "Validation is off: evalEvery is 0.";
  // The first validation comes before the first step.
  const isPast = ({ steps, keptStep, plannedSteps }: Run): boolean =>
    Boolean(steps.step) || keptStep === plannedSteps;
  return runs.every(isPast) ? "There were no validation tasks." : "The first validation has not ended yet.";
}
