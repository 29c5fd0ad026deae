import { InputError, nearestName } from "@proj/core";
import type { Episode } from "./episode.js";
import type { RewardOptions } from "./rewards.js";

/**
 * Refuses a name in `rewardWeights` that is no reward's, and returns a function that checks again with each batch.
 * With `othersMayCome`, episodes may yet bring new rewards, so only a likely misspelling is refused, and other
 * unknown names get a warning.
 */
export function rewardWeightChecker(
  { rewards = {}, rewardWeights = {} }: RewardOptions<never>,
  { othersMayCome, onWarning }: { othersMayCome: boolean; onWarning(message: string): void },
): (episodes: readonly Pick<Episode, "rewards">[]) => void {
  const known = new Set(Object.keys(rewards));
  const weighted = Object.keys(rewardWeights);
  const warned = new Set<string>();

  function check(): string[] {
    const unknown = weighted.filter((name) => !known.has(name));
    for (const name of unknown) {
      const nearest = nearestName(
        name,
        [...known].filter((other) => !othersMayCome || !weighted.includes(other)),
      );
      if (othersMayCome && !nearest?.isSlip) continue;
      const hint = nearest ? `Did you mean "${nearest.name}"?` : "Leave it out.";
      throw new InputError(`\`rewardWeights\` has "${name}", which is no reward's name. ${hint}`);
    }
    return unknown;
  }

  check();
  return (episodes) => {
    for (const episode of episodes) for (const name of Object.keys(episode.rewards)) known.add(name);
    for (const name of check().filter((unknown) => !warned.has(unknown))) {
      warned.add(name);
      onWarning(
        `\`rewardWeights\` has "${name}", which no episode has given yet. They gave ${[...known].join(", ") || "none"}.`,
      );
    }
  };
}
