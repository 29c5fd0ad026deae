import type { Passage, Teacher } from "@proj/core";
import type { ScoreRow } from "@proj/datasets";
import type { Environment, Episode, EpisodeContext, EvaluateOptions, Reward, TrainOptions } from "@proj/grpo";
import type { Policy, Sequence } from "@proj/models";
import type { SkillTask, World } from "@proj/skill-library";
import type { Lesson } from "../context/context.js";
import type { Values } from "../context/values.js";
import type { FollowUp } from "./follow-up.js";
import type { Task } from "./tasks.js";

/** A user's question, made ready to be played once. */
export interface PosedQuestion {
  environment(context: EpisodeContext): Environment | Promise<Environment>;
  /** The passages, memories or skills that the episode was shown. */
  sources?(episode: Episode): Passage[];
}

export interface NewMessages {
  /** Whose history they belong to. A new name begins a history. It may be left out where there is only one. */
  conversation?: string;
  /** `role` is the speaker, and `date` a day such as "2023-05-08". */
  messages: readonly { role: string; content: string; date?: string }[];
}

/** The chat histories of a memory agent, which can grow while it runs. */
export interface Histories {
  /** The conversations that its data has. */
  inData: readonly string[];
  add(added: NewMessages): Promise<void>;
  /** Drops all that was added to a conversation. */
  forget(conversation: string): void;
}

export interface NewTasks<T extends SkillTask = SkillTask> {
  tasks: readonly T[];
  /** Opens their tools. By default they are played in the world that the agent has. */
  world?(task: T, options: { signal?: AbortSignal }): World | Promise<World>;
}

/** An agent, opened: its environment, its teacher and its score. */
export interface Workload<T extends Task = Task, Request = Values> {
  /** One episode of a task. In an evaluation it tells `onShown` of the passages or memories that its answer rests on. */
  environment?(
    task: T,
    context: EpisodeContext & { onShown?(sources: Passage[]): void },
  ): Environment | Promise<Environment>;
  maxTurns?: number;
  score(task: T, episode: Parameters<Reward<T>>[0]["episode"]): ScoreRow | Promise<ScoreRow>;
  /** Scores that training logs beside the reward. */
  logged?: readonly string[];
  /**
   * Demonstrates a task for the warm start, or gives undefined if it cannot solve it. `teacher` is the endpoint that
   * the user named, if the agent has `teacherOptions`.
   */
  teach?(task: T, context: EpisodeContext & { teacher?: Teacher }): Promise<Lesson | Lesson[] | undefined>;
  /** In place of `teach`, the warm start as ids. `out` is the run's folder. */
  demonstrate?(call: { policy: Policy; tasks: T[]; out: string }): Promise<Sequence[]>;
  /** Whether a task is likely enough to be solved that RL should spend a group on it. */
  promising?(task: T, context: EpisodeContext): Promise<boolean>;
  /** A kind of task that most data has too few of. It gets at least `share` of the lessons and of RL, where there are enough. */
  stressed?: { share: number; has(task: T, context: EpisodeContext): Promise<boolean> };
  /** Further tasks, made from some of the data's, which are trained or validated with those. */
  makeTasks?(from: T[]): Promise<T[]>;
  /** Is called with the tasks before any of them is played or taught. */
  prepare?(tasks: T[]): Promise<void>;

  /** By default a question is played in `environment`, as a task that has nothing else. */
  pose?(request: Request & FollowUp): Promise<PosedQuestion>;
  histories?: Histories;
  addTasks?(added: NewTasks): void;

  /** The trainer's options that a method replaces, such as its rollout. */
  // biome-ignore lint/suspicious/noExplicitAny: a rollout may make tasks of its own from these
  seams?(given: { policy: Policy; tasks: T[]; validationTasks: T[] }): Partial<TrainOptions<any>>;
  /** In place of the trainer's, where tasks are not played one by one. */
  evaluate?(
    options: Omit<EvaluateOptions<T>, "environment" | "driver" | "rollout" | "rewards">,
  ): Promise<Episode[]>;
  /** Gives a key for a task. Tasks with the same key are evaluated in one call, since each can affect the next. */
  playedTogether?(task: T): unknown;
  /** Adds to a finished run's folder. `policy` has the weights that the run kept. */
  afterTraining?(run: { out: string; policy: Policy }): Promise<void>;

  /**
   * The values that the agent chose for options when it saw the data, such as `abstain`. The run stores them, so that
   * other data cannot change them.
   */
  settled?: Values;
  /** Changes when the passages or histories that it searches do. */
  corpusFingerprint?: string;
  /** Inputs besides the tasks and the options, which must not change under a resumed run. */
  dependsOn?: Record<string, unknown>;
  close?(): void | Promise<void>;
}
