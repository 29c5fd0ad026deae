import { InputError } from "@proj/core";
import { type Episode, type Rollout, totalReward } from "@proj/grpo";
import type { RankingJudge } from "./ranking-judge.js";

/** Adds the reward `judge` to each episode that was played out. If the judge fails, so do they, and they are left out. */
async function judged(
  episodes: Episode[],
  judge: RankingJudge,
  weights?: Record<string, number>,
): Promise<Episode[]> {
  const played = episodes.filter(({ failure, unplayed }) => !failure && !unplayed);
  if (played.length === 0) return episodes;
  if (played.some(({ rewards }) => "judge" in rewards))
    throw new InputError(
      'The module gives a reward named "judge", which is the name of the judge\'s own. Rename it.',
    );
  const scores = await judge
    .rank(played)
    .catch((error) => (error instanceof InputError ? error : Promise.reject(error)));
  return episodes.map((episode) => {
    if (!played.includes(episode)) return episode;
    if (scores instanceof InputError)
      return { ...episode, reward: null, failure: { message: scores.message, byModel: false } };
    const rewards = { ...episode.rewards, judge: scores[played.indexOf(episode)] as number };
    return { ...episode, rewards, reward: totalReward(rewards, weights) };
  });
}

export function judgedRollout<Task>(judge: RankingJudge, weights?: Record<string, number>): Rollout<Task> {
  return async ({ groupSize, play }) => {
    const episodes = await Promise.all(Array.from({ length: groupSize }, (_, member) => play({ member })));
    return [{ episodes: await judged(episodes, judge, weights) }];
  };
}
