import { type Episode, trainedSequences, writtenTokens } from "../episodes/episode.js";
import { summaryOf } from "../objectives/objective.js";
import type { GradientCall, PlayedGroup } from "./executor.js";
import type { Settings } from "./settings.js";

/** The sequences of an episode that enter the loss. */
function advantagedSequences(
  episode: Episode,
  advantage: number,
  maskTruncated: boolean,
): Omit<GradientCall["episodes"][number], "place">[] {
  return trainedSequences(episode, maskTruncated).map((sequence) => ({
    ...sequence,
    ...(episode.otherSequences && { episodeLength: writtenTokens(episode) }),
    advantage,
  }));
}

/**
 * Shares a batch among its updates. The groups are dealt into as many parts as divides the updates
 * evenly, and the parts take turns, so every episode is trained equally often. 8 updates on 16
 * groups are 8 mini-batches of 2; 4 updates on 2 groups go twice over each; 3 on 2 take both thrice.
 */
export function planUpdates(
  groups: readonly PlayedGroup[],
  advantages: readonly number[][],
  {
    updatesPerStep,
    maskTruncated,
    maxTokens,
  }: Pick<Settings, "updatesPerStep" | "maskTruncated" | "maxTokens">,
): Pick<GradientCall, "episodes" | "normalizer">[] {
  let parts = Math.max(1, Math.min(updatesPerStep, groups.length));
  while (updatesPerStep % parts !== 0) parts--;
  return Array.from({ length: updatesPerStep }, (_, update) => {
    const episodes = groups.flatMap((group, g) =>
      g % parts !== update % parts
        ? []
        : group.episodes.flatMap((episode, e) =>
            advantagedSequences(episode, advantages[g]?.[e] ?? 0, maskTruncated).map((sequence) => ({
              ...sequence,
              place: group.place,
            })),
          ),
    );
    return { episodes, normalizer: { episodes: episodes.map(summaryOf), maxTokens } };
  });
}
