import type { EnvironmentFactory } from "./environment.js";
import type { Episode, Group } from "./episode.js";
import { allEnded } from "./episode-error.js";
import type { UserCode } from "./user-code.js";

/** The seam from a task to its groups. It may set each episode's `reward` once it has seen the others. */
export type Rollout<Task> = (call: {
  task: Task;
  groupSize: number;
  /** Plays one episode. Each (member, position) has random streams of its own. */
  play(episode: {
    member: number;
    position?: number;
    task?: Task;
    environment?: EnvironmentFactory<Task>;
  }): Promise<Episode>;
}) => Promise<Group[]>;

const independentEpisodes: Rollout<unknown> = async ({ groupSize, play }) => [
  { episodes: await allEnded(Array.from({ length: groupSize }, (_, member) => play({ member }))) },
];

/**
 * Runs a rollout under the time limit for user code. The clock runs only while none of the rollout's episodes is
 * being played.
 */
export function rollOut<Task>(
  rollout: Rollout<Task> | undefined,
  call: Parameters<Rollout<Task>>[0],
  { userCode, signal }: { userCode: UserCode; signal?: AbortSignal },
): Promise<Group[]> {
  if (!rollout) return (independentEpisodes as Rollout<Task>)(call);
  const playing = new Set<Promise<Episode>>();
  const play: typeof call.play = (episode) => {
    const played = call.play(episode);
    playing.add(played);
    return played.finally(() => playing.delete(played));
  };
  const groups = (async () => rollout({ ...call, play }))();
  return userCode
    .wait("The rollout", groups, signal, () => playing.size > 0)
    .finally(() => Promise.allSettled(playing));
}
