import { InputError } from "@proj/core";
import type { Policy } from "@proj/models";
import type { EnvironmentFactory } from "./episodes/environment.js";
import type { Episode } from "./episodes/episode.js";
import { playEpisode } from "./episodes/play-episode.js";
import { describeUnplayed } from "./episodes/unplayed.js";
import { UserCode } from "./episodes/user-code.js";
import { evaluationKeys, type PlayLimits, parsePlayLimits } from "./evaluate.js";

export interface PlayCall<Task> extends PlayLimits {
  task: Task;
  /** By default one turn, in reply to a task that is a prompt or has a `prompt`. */
  environment?: EnvironmentFactory<Task>;
  /** Ends this episode alone. */
  signal?: AbortSignal;
}

export interface EpisodePlayer {
  /** Gives the episode that `evaluate` gives for this task alone. A prompt past the context is an `InputError`. */
  play<Task>(call: PlayCall<Task>): Promise<Episode>;
  /** Refuses later calls, waits for those that are running, and frees the cache. The policy stays the caller's. */
  close(): Promise<void>;
}

/** Plays tasks as they come, for as long as a service lives. Episodes that overlap in time decode as one batch. */
export function episodePlayer(options: { policy: Policy; temperature?: number }): EpisodePlayer {
  const { policy, temperature = 0 } = options;
  // Drafts may use up extra random numbers, which would change an episode's later turns, so only greedy play has
  // them.
  const sampler = policy.sampler({ temperature, drafts: temperature === 0 });
  const running = new Set<Promise<Episode>>();
  let closed = false;
  return {
    async play(call) {
      const { task, environment, signal } = call;
      if (closed) throw new InputError("This player is closed. Make a new one to play more episodes.");
      signal?.throwIfAborted();
      const { seed, ...limits } = parsePlayLimits(call);
      const keys = evaluationKeys(seed, 0);
      const playing = playEpisode(task, keys, sampler, {
        policy,
        environment,
        signal,
        ...limits,
        userCode: new UserCode(limits),
      });
      running.add(playing);
      const episode = await playing
        .catch((error) => Promise.reject(signal?.aborted ? signal.reason : error))
        .finally(() => running.delete(playing));
      if (episode.unplayed) throw new InputError(describeUnplayed(episode.unplayed));
      return episode;
    },

    async close() {
      closed = true;
      await Promise.allSettled(running);
      await sampler.close();
    },
  };
}
