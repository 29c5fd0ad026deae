export { type EpisodePlayer, episodePlayer, type PlayCall } from "./episode-player.js";
export { type Demonstration, type DemonstrationOptions, demonstration } from "./episodes/demonstration.js";
export type { DrivenEpisode, Driver, DriverContext } from "./episodes/drive-episode.js";
export type {
  Action,
  Environment,
  EnvironmentFactory,
  EpisodeContext,
  Observation,
  Outcome,
} from "./episodes/environment.js";
export type { Episode, Failure, Group, SampledSequence, Turn } from "./episodes/episode.js";
export { EpisodeError } from "./episodes/episode-error.js";
export { type Reward, totalReward } from "./episodes/rewards.js";
export type { Rollout } from "./episodes/rollout.js";
export { type EvaluateOptions, evaluate } from "./evaluate.js";
export type { Advantage } from "./objectives/advantage.js";
export { type GrpoOptions, grpoObjective, grpoOptions } from "./objectives/grpo-objective.js";
export {
  type MetricProperties,
  metricCombiner,
  type Normalizer,
  type Objective,
  type TokenBatch,
} from "./objectives/objective.js";
export { type RunConfig, readRunConfig } from "./run/run-config.js";
export { type TrainOptions, train } from "./train.js";
export type { CoLearner, CoLearnerStep, Rollouts } from "./trainer/co-learner.js";
export type {
  Executor,
  GradientCall,
  PlayedGroup,
  SampleCall,
  ValidateCall,
  WeightedSequence,
} from "./trainer/executor.js";
export { type LocalExecutor, localExecutor, type Method, type Plan } from "./trainer/local-executor.js";
export { type Settings, trainerOptions } from "./trainer/settings.js";
export type { StepMetrics } from "./trainer/step-metrics.js";
export type { TrainEvent, TrainResult } from "./trainer/training-run.js";
