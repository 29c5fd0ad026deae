import { grpoObjective, type Objective } from "@proj/grpo";
import { driftMonitor, sapoTerm } from "@proj/sapo";
import { InputError } from "./input-error.js";
import { GRPO, SAPO } from "./settings/groups.js";
import { flagOf, pick, type Settings } from "./settings/settings.js";

/** The terms that the settings ask for. Drift is watched wherever it can occur. */
export function objectiveOf(settings: Settings): Objective[] {
  const { objective, sapoWeight, sapoThreshold, sapoMode, sapoCondition, updatesPerStep = 1 } = settings;
  const [stray] = Object.keys(pick(settings, SAPO));
  if (stray && objective === undefined) {
    throw new InputError(
      `${flagOf(stray)} does nothing without --objective sapo. Add that, or leave it out.`,
    );
  }
  const sapo = {
    weight: sapoWeight,
    threshold: sapoThreshold,
    strict: sapoMode !== "non-strict",
    condition: sapoCondition,
  };
  return [
    grpoObjective(pick(settings, GRPO)),
    ...(objective === "sapo" ? [sapoTerm(sapo)] : []),
    ...(updatesPerStep > 1 ? [driftMonitor()] : []),
  ];
}
