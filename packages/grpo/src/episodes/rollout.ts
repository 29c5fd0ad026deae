import type { EnvironmentFactory } from "./environment.js";
import type { Episode, Group } from "./episode.js";
import { allEnded } from "./episode-error.js";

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

export const independentEpisodes: Rollout<unknown> = async ({ groupSize, play }) => [
  { episodes: await allEnded(Array.from({ length: groupSize }, (_, member) => play({ member }))) },
];
