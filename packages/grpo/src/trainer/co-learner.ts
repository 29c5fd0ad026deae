import type { Variable } from "@proj/tensor";
import type { Episode } from "../episodes/episode.js";
import type { Executor, PlayedGroup, WeightedSequence } from "./executor.js";

export interface Rollouts {
  groups: PlayedGroup[];
  /** For each group, the advantage of each of its episodes. */
  advantages: number[][];
}

export interface CoLearnerStep {
  /** The groups that the policy learns from. Without them, the policy is not updated in this step. */
  groups?: PlayedGroup[];
  /** Added to each of the step's updates. */
  sequences?: WeightedSequence[];
  metrics?: Record<string, number>;
  /** Why its own update was refused, if it was. */
  refused?: string;
  warning?: string;
}

/** The seam for something that learns beside the policy. It runs a step up to the policy's updates. */
export interface CoLearner<Task = unknown> {
  /** Plain data for `config.json`. The run will not resume if it has changed. */
  readonly settings?: Record<string, unknown>;
  /** Those of its weights that episodes depend on. An executor that plays elsewhere carries them there. */
  readonly weights?: ReadonlyMap<string, Variable>;
  /** Runs around a step's rollouts, on whichever machine plays them. */
  aroundRollouts?<T>(step: number, play: () => Promise<T>): Promise<T>;
  step(call: {
    step: number;
    steps: number;
    /** The tasks of this step, which a group's `place` indexes. */
    tasks: readonly Task[];
    /** Plays the tasks, with new random streams each time. Only the first call heeds the signal. */
    rollOut(): Promise<Rollouts>;
    /** The policy's `score`, done by the executor. */
    score: Executor["score"];
    /** Heed it only until something has changed: the state after an abort is saved as that of the step before. */
    signal?: AbortSignal;
  }): Promise<CoLearnerStep>;
  /** Scores the validation tasks, in place of greedy episodes. */
  validate?(call: {
    tasks: readonly Task[];
    score: Executor["score"];
    signal?: AbortSignal;
  }): Promise<Pick<Episode, "reward" | "rewards">[]>;
  /** What it has learned, for use. It goes into the run's folder `name` whenever the policy's weights are kept. */
  readonly product?: { name: string; save(folder: string): Promise<void> };
  /** Writes its state into an empty folder of the checkpoint. */
  save(folder: string): Promise<void>;
  load(folder: string): Promise<void>;
}
