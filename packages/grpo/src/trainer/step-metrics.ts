import { mean, sum } from "@proj/core";
import { allTokens, type Episode, type Group, unguided, writtenTokens } from "../episodes/episode.js";
import { failureCounts } from "../episodes/failures.js";
import { deviation, withoutMissing } from "../statistics.js";

/** A row of `metrics.jsonl`. `docs/training.md` explains the other keys. */
export interface StepMetrics {
  step: number;
  /** Null if no episode of the batch could be played, or a co-learner played none. */
  reward: number | null;
  /** Before clipping. 0 for a step that had no signal, or whose update was refused. */
  gradNorm: number;
  loss: number;
  seconds: number;
  /** Why an update was refused, if one was. */
  refused?: string;
  [metric: string]: number | string | null | undefined;
}

export function meanReward(episodes: readonly Pick<Episode, "reward">[]): number {
  return mean(withoutMissing(episodes.map(({ reward }) => reward)));
}

/** Each named reward's mean and deviation, over the episodes that have it. */
export function rewardMetrics(episodes: readonly Pick<Episode, "rewards">[]): Record<string, number> {
  const names = new Set(episodes.flatMap(({ rewards }) => Object.keys(rewards)));
  return Object.fromEntries(
    [...names].flatMap((name) => {
      const values = withoutMissing(episodes.map(({ rewards }) => rewards[name]));
      return [
        [`rewards/${name}`, mean(values)],
        [`rewards/${name}/std`, deviation(values)],
      ];
    }),
  );
}

export function batchMetrics(
  groups: readonly Group[],
  advantages: readonly number[][],
): Record<string, number> {
  const episodes = groups.flatMap(unguided);
  const lengths = episodes.map(writtenTokens);
  const finished = episodes.filter(({ stopReason }) => stopReason === "done");
  return {
    rewardStd: mean(
      groups.map((group) => deviation(withoutMissing(group.episodes.map(({ reward }) => reward)))),
    ),
    noSignalShare: mean(advantages.map((group) => Number(group.every((advantage) => advantage === 0)))),
    ...rewardMetrics(episodes),
    entropy:
      sum(episodes.map((episode) => episode.entropy * writtenTokens(episode))) / Math.max(1, sum(lengths)),
    meanLength: mean(lengths),
    minLength: Math.min(...lengths),
    maxLength: Math.max(...lengths),
    meanFinishedLength: mean(finished.map(writtenTokens)),
    truncatedShare: 1 - finished.length / episodes.length,
    meanTurns: mean(episodes.map(({ turns }) => turns.length)),
    tokens: sum(episodes.map(allTokens)),
    ...failureCounts(episodes),
  };
}
