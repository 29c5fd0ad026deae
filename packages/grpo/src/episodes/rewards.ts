import type { Episode } from "./episode.js";
import { allEnded, EpisodeError } from "./episode-error.js";
import type { UserCode } from "./user-code.js";

/** Scores a finished episode. `null` says that this reward does not apply to the task. */
export type Reward<Task> = (call: {
  task: Task;
  /** The episode's answer, which in a single turn is all that the policy wrote. */
  completion: string;
  episode: Omit<Episode, "reward">;
}) => number | boolean | null | Promise<number | boolean | null>;

export interface RewardOptions<Task> {
  rewards?: Record<string, Reward<Task>>;
  /** By name, for these rewards and the environment's. 1 by default; 0 only reports a reward. */
  rewardWeights?: Record<string, number>;
}

export function addRewards(totals: Record<string, number>, rewards: Record<string, unknown> = {}): void {
  for (const [name, given] of Object.entries(rewards)) {
    const value = typeof given === "boolean" ? Number(given) : given;
    if (value === null) continue;
    if (typeof value !== "number" || !Number.isFinite(value)) {
      throw new EpisodeError(`The reward "${name}" gave ${value}, where a finite number or null is needed`);
    }
    totals[name] = (totals[name] ?? 0) + value;
  }
}

/** The weighted sum of named rewards, or null if there are none. */
export function totalReward(
  rewards: Record<string, number>,
  weights: Record<string, number> = {},
): number | null {
  const weighted = Object.entries(rewards).map(([name, value]) => value * (weights[name] ?? 1));
  return weighted.length > 0 ? weighted.reduce((sum, part) => sum + part) : null;
}

export async function rewardEpisode<Task>(
  task: Task,
  episode: Omit<Episode, "reward">,
  {
    rewards: functions = {},
    rewardWeights,
    userCode,
    signal,
  }: RewardOptions<Task> & { userCode: UserCode; signal?: AbortSignal },
): Promise<Episode> {
  const given = await allEnded(
    Object.entries(functions).map(async ([name, reward]) => [
      name,
      await userCode.run(
        `The reward "${name}"`,
        () => reward({ task, completion: episode.answer, episode }),
        signal,
      ),
    ]),
  );
  const rewards = { ...episode.rewards };
  addRewards(rewards, Object.fromEntries(given));
  return { ...episode, rewards, reward: totalReward(rewards, rewardWeights) };
}
