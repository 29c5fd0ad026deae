import type { Group } from "../episodes/episode.js";
import type { WeightedSequence } from "./executor.js";

/** The seam for something that learns beside the policy, between a step's rollout and its updates. */
export interface CoLearner {
  step(call: {
    step: number;
    groups: readonly Group[];
    /** For each group, its episodes'. */
    advantages: readonly number[][];
    /** Plays the step's tasks again, with new random streams. */
    rollOut(): Promise<Group[]>;
  }): Promise<{
    /** What the policy learns from, if not the groups that were given. */
    groups?: Group[];
    /** Added to each of the step's updates. */
    sequences?: WeightedSequence[];
    metrics?: Record<string, number>;
  }>;
  /** Writes its state into an empty folder of the checkpoint. */
  save(folder: string): Promise<void>;
  load(folder: string): Promise<void>;
}
