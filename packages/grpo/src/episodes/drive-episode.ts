import { InputError, omit, type Random, randomStream } from "@proj/core";
import type { Policy, Sample, SampleRequest, Sampler } from "@proj/models";
import type { Episode, SampledSequence } from "./episode.js";
import { addRewards, type RewardOptions, rewardEpisode } from "./rewards.js";
import type { UserCode } from "./user-code.js";

export interface DriverContext {
  policy: Policy;
  /** Samples in the step's batch, at the trainer's temperature and within its `maxTokens`. */
  sample(request: Omit<SampleRequest, "maxTokens"> & { maxTokens?: number }): Promise<Sample>;
  /** A stream that follows from the episode and the key alone. */
  randomFor(key: string): Random;
  /** The most samples that the episode should ask for. */
  maxTurns: number;
  /** Waits for `work`, and throws once it has kept the batch waiting for `timeout`. `source` names it in the error. */
  wait<T>(source: string, work: Promise<T>): Promise<T>;
  signal?: AbortSignal;
}

export interface DrivenEpisode
  extends Pick<Episode, "entropy" | "prompt" | "turns" | "answer" | "stopReason" | "failure"> {
  /** In an order that does not depend on timing. Only a failed episode may have none. */
  sequences: SampledSequence[];
  rewards?: Record<string, number>;
}

/** Plays a whole episode by calling the model, where an environment would be called by it. */
export type Driver<Task> = (task: Task, context: DriverContext) => Promise<DrivenEpisode>;

interface Driving<Task> extends RewardOptions<Task>, Pick<DriverContext, "policy" | "maxTurns" | "signal"> {
  driver: Driver<Task>;
  maxTokens: number;
  userCode: UserCode;
  isTraining?: boolean;
}

/**
 * Training drops these options, since with them tokens would be drawn from another distribution than the one that the
 * loss scores. A constraint is allowed, because the loss applies it too.
 */
const RESHAPING = ["topP", "penalties", "bias"];

/** Plays and rewards one episode through its driver. */
export async function driveEpisode<Task>(
  task: Task,
  keys: (string | number)[],
  sampler: Sampler,
  options: Driving<Task>,
): Promise<Episode> {
  const { policy, driver, maxTurns, userCode, isTraining, signal } = options;
  const releases: (() => void)[] = [];
  let samplerFault: unknown;

  const sample: DriverContext["sample"] = async (given) => {
    const request = omit(given, ["temperature", ...(isTraining ? RESHAPING : [])]) as SampleRequest;
    const maxTokens = Math.min(options.maxTokens, given.maxTokens ?? Infinity);
    const path = [...given.context];
    releases.push(sampler.hold(path));
    const sampled = await userCode.sampling(sampler.sample({ ...request, maxTokens })).catch((error) => {
      if (!(error instanceof InputError) && !given.signal?.aborted) samplerFault ??= error;
      throw error;
    });
    path.push(...sampled.tokens);
    return sampled;
  };

  signal?.throwIfAborted();
  const { sequences, ...driven } = await driver(task, {
    policy,
    sample,
    randomFor: (key) => randomStream(...keys, "policy", key),
    maxTurns,
    wait: (source, work) => userCode.wait(source, work, signal),
    signal,
  }).finally(() => {
    for (const release of releases) release();
  });
  // The driver may have caught an abort or a sampler's fault and reported it as a failed episode, so both are thrown
  // here.
  signal?.throwIfAborted();
  if (samplerFault) throw samplerFault;

  const [first = { tokens: [], mask: [], logprobs: [] }, ...others] = sequences;
  const episode = { ...first, ...(others.length > 0 && { otherSequences: others }), ...driven, rewards: {} };
  if (episode.failure) return { ...episode, reward: null };
  addRewards(episode.rewards, driven.rewards);
  return rewardEpisode(task, episode, options);
}
