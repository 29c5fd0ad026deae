import type { Episode, Rollout } from "@proj/grpo";
import type { SkillLibrary } from "../library/skill-library.js";
import type { SkillTask } from "../world.js";
import { attemptOf } from "./attempt.js";
import { type ChainReward, chainBonuses } from "./chain-bonuses.js";
import { type Setting, skillEnvironment } from "./skill-environment.js";

function withBonus(episode: Episode, bonus: number): Episode {
  const { success, shown, used } = attemptOf(episode);
  // These two are for the log, and weigh nothing.
  const logged = {
    success: Number(success),
    ...(shown.length > 0 && { skillUsage: Number(used.length > 0) }),
  };
  // An episode that ran out of context has no reward yet, and is a failure like any other.
  return {
    ...episode,
    rewards: { ...episode.rewards, bonus, ...logged },
    reward: (episode.reward ?? 0) + bonus,
  };
}

/** SAGE's sequential rollout. Each member plays the chain with a library of its own, and each position is a group. */
export function chainRollout<Task extends SkillTask>(
  setting: Setting<Task>,
  reward: ChainReward,
  newLibrary: () => SkillLibrary,
): Rollout<Task[]> {
  return async ({ task: chain, groupSize, play }) => {
    async function playChain(member: number): Promise<Episode[]> {
      const library = newLibrary();
      const episodes: Episode[] = [];
      for (const [position, task] of chain.entries()) {
        const episode = await play({
          member,
          position,
          environment: (_, { signal }) => skillEnvironment(setting, task, library, signal),
        });
        library.add(attemptOf(episode).written);
        episodes.push(episode);
      }
      const links = chain.map(({ id }, k) => ({ taskId: id, ...attemptOf(episodes[k] as Episode) }));
      return chainBonuses(links, reward).map((bonus, k) => withBonus(episodes[k] as Episode, bonus));
    }

    const playing = Array.from({ length: groupSize }, (_, member) => playChain(member));
    // Every chain ends before an error is thrown, so that none is left running.
    await Promise.allSettled(playing);
    const members = await Promise.all(playing);
    return chain.map((_, position) => ({
      episodes: members.map((episodes) => episodes[position] as Episode),
    }));
  };
}
