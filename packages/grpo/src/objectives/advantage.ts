import { mean } from "@proj/core";
import { deviation, withoutMissing } from "../statistics.js";

type Rewards = readonly (number | null)[];

/** The seam from a group's rewards to its advantages. `batch` has the rewards of all the step's groups. */
export type Advantage = (rewards: Rewards, batch: Rewards) => number[];

export type RewardScale = "group" | "batch" | "none";

/**
 * A = (reward - the group's mean) / (deviation + 1e-4), as in TRL, with the deviation of the group
 * or the batch, or with no division. [1, 0, 0, 0] gives [1.4997, -0.4999, -0.4999, -0.4999].
 */
export function centredAdvantage(scale: RewardScale = "group"): Advantage {
  return (rewards, batch) => {
    const given = withoutMissing(rewards);
    const centre = mean(given);
    // The mean of [0.1, 0.1, 0.1] is not 0.1, and Adam would blow that residue up into a full step.
    const equal = given.every((reward) => Math.abs(reward - centre) <= 1e-12 * Math.abs(centre));
    const divisor =
      scale === "none" ? 1 : deviation(scale === "group" ? given : withoutMissing(batch)) + 1e-4;
    return rewards.map((reward) => (equal || reward === null ? 0 : (reward - centre) / divisor));
  };
}
