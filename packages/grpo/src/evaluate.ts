import type { Episode } from "./episodes/episode.js";
import { allEnded } from "./episodes/episode-error.js";
import { type PlayOptions, playEpisode } from "./episodes/play-episode.js";
import { independentEpisodes, type Rollout } from "./episodes/rollout.js";
import { parseSettings, type Settings } from "./trainer/settings.js";

export interface EvaluateOptions<Task>
  extends PlayOptions<Task>,
    Partial<Pick<Settings, "maxTokens" | "maxTurns" | "seed">> {
  tasks: readonly Task[];
  /** Is given a group size of 1. */
  rollout?: Rollout<Task>;
  /** 0, which is greedy, by default. */
  temperature?: number;
  /** For a part of a longer list, the place there of its first task. A task's random streams follow from its place. */
  firstIndex?: number;
  onProgress?: (progress: { done: number; total: number }) => void;
}

/** Tasks that decode as one batch and compute their common instructions once. More would only fill the cache. */
const BATCH = 48;

/** Plays each task once, and gives the episodes in the tasks' order. A rollout may give several for a task. */
export async function evaluate<Task>(options: EvaluateOptions<Task>): Promise<Episode[]> {
  const {
    policy,
    tasks,
    rollout = independentEpisodes as Rollout<Task>,
    temperature = 0,
    firstIndex = 0,
    onProgress,
    signal,
  } = options;
  const { maxTokens, maxTurns, seed } = parseSettings({
    maxTokens: options.maxTokens,
    maxTurns: options.maxTurns,
    seed: options.seed,
  });
  const episodes: Episode[] = [];
  for (let first = 0; first < tasks.length; first += BATCH) {
    const sampler = policy.sampler({ temperature, signal });
    const playing = tasks.slice(first, first + BATCH).map((given, i) =>
      rollout({
        task: given,
        groupSize: 1,
        play: ({ position, task = given, environment = options.environment }) =>
          playEpisode(
            task,
            [seed, "evaluation", firstIndex + first + i, ...(position ? [position] : [])],
            sampler,
            {
              ...options,
              environment,
              maxTokens,
              maxTurns,
            },
          ),
      }),
    );
    const groups = (await allEnded(playing).finally(() => sampler.close())).flat();
    episodes.push(...groups.flatMap((group) => group.episodes));
    onProgress?.({ done: first + playing.length, total: tasks.length });
  }
  return episodes;
}
