import type { Episode } from "./episodes/episode.js";
import { allEnded } from "./episodes/episode-error.js";
import { type PlayOptions, playEpisode } from "./episodes/play-episode.js";
import { parseSettings, type Settings } from "./trainer/settings.js";

export interface EvaluateOptions<Task>
  extends PlayOptions<Task>,
    Partial<Pick<Settings, "maxTokens" | "maxTurns" | "seed">> {
  tasks: readonly Task[];
  /** 0, which is greedy, by default. */
  temperature?: number;
  onProgress?: (progress: { done: number; total: number }) => void;
}

/** Tasks that decode as one batch and compute their common instructions once. More would only fill the cache. */
const BATCH = 48;

/** Plays each task once, and gives the episodes in the tasks' order. */
export async function evaluate<Task>(options: EvaluateOptions<Task>): Promise<Episode[]> {
  const { policy, tasks, temperature = 0, onProgress, signal } = options;
  const { maxTokens, maxTurns, seed } = parseSettings({
    maxTokens: options.maxTokens,
    maxTurns: options.maxTurns,
    seed: options.seed,
  });
  const episodes: Episode[] = [];
  while (episodes.length < tasks.length) {
    const first = episodes.length;
    const sampler = policy.sampler({ temperature, signal });
    const playing = tasks
      .slice(first, first + BATCH)
      .map((task, i) =>
        playEpisode(task, [seed, "evaluation", first + i], sampler, { ...options, maxTokens, maxTurns }),
      );
    episodes.push(...(await allEnded(playing).finally(() => sampler.close())));
    onProgress?.({ done: episodes.length, total: tasks.length });
  }
  return episodes;
}
