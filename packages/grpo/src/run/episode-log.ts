import { sum } from "@proj/core";
import { actionLength, allTokens, type Group, trainedSequences, unguided } from "../episodes/episode.js";
import type { Settings } from "../trainer/settings.js";

const WHOLE_BYTES = 8e6;
const BYTES_PER_HALVING = 2e6;

/**
 * Whether a step's episodes join a log of this size. Every step does until it has 8 MB, and each further 2 MB halves
 * their share, so a run that is twice as long adds only 2 MB. A resumed run has the same size, and so chooses the same.
 */
export function logsEpisodes(
  step: number,
  bytes: number,
  { steps, allEpisodes }: Pick<Settings, "steps" | "allEpisodes">,
): boolean {
  const halvings = Math.max(0, Math.ceil((bytes - WHOLE_BYTES) / BYTES_PER_HALVING));
  return allEpisodes || step === steps || step % 2 ** halvings === 0;
}

/** What a task says of itself, if it has a `question`. A prompt does not always show that, and never the answers. */
function describeTask(task: unknown): object | undefined {
  const { id, type, question, answer, answers = [answer] } = Object(task);
  if (typeof question !== "string") return undefined;
  const text = (value: unknown): string | undefined =>
    typeof value === "string" || typeof value === "number" ? String(value) : undefined;
  return {
    id: text(id),
    type: text(type),
    question,
    answers: [answers].flat().flatMap((given) => text(given) ?? []),
  };
}

/** The rows of `episodes.jsonl`: what a person needs to follow an episode, without its ids. */
export function episodeRows(batch: {
  step: number;
  /** The tasks of this step, which a group's `place` indexes. */
  tasks: readonly unknown[];
  groups: readonly (Group & { place?: number })[];
  advantages: readonly number[][];
  maskTruncated: boolean;
}): object[] {
  const { step, tasks, groups, advantages, maskTruncated } = batch;
  return groups.flatMap(({ episodes, place }, group) =>
    // Guided members come last, so the others keep their numbers.
    unguided({ episodes }).map((episode, member) => ({
      step,
      group,
      member,
      reward: episode.reward,
      advantage: advantages[group]?.[member],
      answer: episode.answer,
      rewards: episode.rewards,
      stopReason: episode.stopReason,
      failure: episode.failure,
      tokens: allTokens(episode),
      trainedTokens: sum(trainedSequences(episode, maskTruncated).map(actionLength)),
      task: place === undefined ? undefined : describeTask(tasks[place]),
      prompt: episode.prompt,
      turns: episode.turns.map(({ action, observation, info }) => ({ action, observation, info })),
    })),
  );
}
