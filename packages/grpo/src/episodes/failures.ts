/** A driver's episode may fail alone. What follows depends on whose fault that was, and on how many did. */
import { groupBy, InputError } from "@proj/core";
import { withoutMissing } from "../statistics.js";
import type { Episode, Failure } from "./episode.js";
import { EpisodeError } from "./episode-error.js";

type Failing = readonly Pick<Episode, "failure">[];

/** A message may quote the model, so the kinds that are warned of could otherwise be endless. */
const MOST_WARNINGS = 8;

const failuresOf = (episodes: Failing): Failure[] => episodes.flatMap(({ failure }) => failure ?? []);
const kindOf = ({ message }: Failure): string => message.replace(/\d+|".*"|'.*'/gs, "").slice(0, 80);

function commonest(failures: Failure[]): string {
  const [largest] = [...groupBy(failures, kindOf).values()].sort((a, b) => b.length - a.length);
  return (largest?.[0]?.message ?? "").replace(/\.$/, "");
}

/** Gives the episodes of a group that the model made fail the group's lowest reward, so that a crash never pays. */
export function rewardFailures(group: Episode[]): Episode[] {
  const rewards = withoutMissing(group.filter(({ failure }) => !failure).map(({ reward }) => reward));
  const lowest = rewards.length > 0 ? Math.min(...rewards) : null;
  return group.map((episode) =>
    episode.failure ? { ...episode, reward: episode.failure.byModel ? lowest : null } : episode,
  );
}

/** Says so if more than half of the episodes failed through no fault of the model's. */
export function describeMostFailing(episodes: Failing): string | undefined {
  const failures = failuresOf(episodes).filter(({ byModel }) => !byModel);
  if (2 * failures.length <= episodes.length) return undefined;
  return `${failures.length} of ${episodes.length} episodes failed. The commonest cause: ${commonest(failures)}`;
}

/**
 * Stops the run if most of a step's episodes failed through no fault of the model's. Otherwise, if every episode
 * failed, it throws an `EpisodeError`, which skips the step's update.
 */
export function refuseFailedBatch(episodes: Failing, step: number): void {
  const cause = describeMostFailing(episodes);
  if (cause) throw new InputError(`Training stopped at step ${step}, since ${cause}. Mend that, and go on.`);
  const failures = failuresOf(episodes);
  if (failures.length === 0 || failures.length < episodes.length) return;
  throw new EpisodeError(
    `All ${episodes.length} episodes failed on what the model wrote, which a warm start may cure. The commonest cause: ${commonest(failures)}`,
  );
}

/** The metrics of a step that had failures. */
export function failureCounts(episodes: Failing): Record<string, number> {
  const failures = failuresOf(episodes);
  if (failures.length === 0) return {};
  return { failed: failures.length, failedByModel: failures.filter(({ byModel }) => byModel).length };
}

/** Gives a function that warns of failed episodes, once for each kind of failure. */
export function failureWarner(warn: (message: string) => void): (episodes: Failing) => void {
  const told = new Set<string>();
  return (episodes) => {
    for (const [kind, failures] of groupBy(failuresOf(episodes), kindOf)) {
      if (told.has(kind) || told.size === MOST_WARNINGS) continue;
      told.add(kind);
      const blame = failures[0]?.byModel ? " on what the model wrote" : "";
      warn(`${failures.length} of ${episodes.length} episodes failed${blame}. ${commonest(failures)}.`);
    }
  };
}
