import type { Sample } from "@proj/models";
import type { Episode, Group } from "./episode.js";
import { allEnded } from "./episode-error.js";

/** A turn as it was played, with what the environment made of it. */
interface PlayedTurn {
  action: Sample;
  answer: string;
  rewards?: Record<string, number>;
}

export interface Branching {
  onTurn?(turn: PlayedTurn): void;
  /** The episode takes these actions again, and samples the next one, which alone is trained. It plays on greedily. */
  after?: readonly Sample[];
  /**
   * If given, the episode stops after its trained turn, and borrows its answer and final rewards from this turn of
   * the trunk (the episode that was played first).
   */
  ending?: PlayedTurn;
  /** In the trained turn it takes the environment's right action, if there is one. */
  isGuided?: boolean;
  /** These are added to the keys of the policy's random stream. The environment keeps the trunk's stream. */
  policyKeys?: readonly number[];
}

interface Options {
  groupSize: number;
  branchFrom: number;
  branchEnding: "played" | "borrowed";
  guidedShare: number;
}

/**
 * Plays a task once, and makes a group for each turn of that trunk, from turn `branchFrom` on, or else for its last. A
 * group's episodes differ only by what they sample in that turn, so their rewards tell what that one decision was worth.
 */
export async function branchingGroups(
  { groupSize, branchFrom, branchEnding, guidedShare }: Options,
  play: (branching: Branching) => Promise<Episode>,
): Promise<Group[]> {
  const played: PlayedTurn[] = [];
  const trunk = await play({ onTurn: (turn) => played.push(turn) });
  if (played.length === 0) return [{ episodes: [trunk] }];
  // With no ending at all, a branch that goes on would lose to any that stops to collect its reward.
  const ending = branchEnding === "borrowed" ? played.at(-1) : undefined;
  const turns = [...played.keys()].slice(Math.min(branchFrom, played.length) - 1);
  const firstGuided = groupSize - Math.floor(guidedShare * groupSize);
  return allEnded(
    turns.map(async (turn) => {
      const after = played.slice(0, turn).map(({ action }) => action);
      const members = Array.from({ length: groupSize }, (_, member) =>
        play({ after, ending, isGuided: member >= firstGuided, policyKeys: [turn, member] }),
      );
      return { episodes: await allEnded(members) };
    }),
  );
}
