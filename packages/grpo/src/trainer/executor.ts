import type { Gradient, Policy, Sequence } from "@proj/models";
import { type Scalar, type Tensor, tf } from "@proj/tensor";
import { actionLength, type Group } from "../episodes/episode.js";
import { allEnded } from "../episodes/episode-error.js";
import { type PlayOptions, playEpisode } from "../episodes/play-episode.js";
import type { Rollout } from "../episodes/rollout.js";
import { isMinimum, type Normalizer, type Objective, perToken } from "../objectives/objective.js";
import type { Settings } from "./settings.js";

export interface AdvantagedEpisode extends Sequence {
  logprobs: readonly number[];
  advantage: number;
}

/** Adds -weight * (the sum of its scored tokens' log-probabilities) to the loss. */
export interface WeightedSequence extends Sequence {
  weight: number;
}

export interface SampleCall {
  step: number;
  /** 0, or more when a co-learner has asked for the step's tasks to be played again. */
  round: number;
  /** `task` indexes the run's tasks, and `place` the step's batch. */
  tasks: readonly { task: number; place: number }[];
  signal?: AbortSignal;
}

export interface PlayedGroup extends Group {
  /** That of its task in the step's batch. */
  place: number;
}

export interface GradientCall {
  episodes: readonly AdvantagedEpisode[];
  normalizer: Normalizer;
  weighted: readonly WeightedSequence[];
  signal?: AbortSignal;
}

/** The seam that does a step's work. Both calls take plain data, and depend only on it and the current weights. */
export interface Executor {
  sample(call: SampleCall): Promise<PlayedGroup[]>;
  gradient(call: GradientCall): Promise<Gradient>;
}

export interface LocalOptions<Task> extends PlayOptions<Task> {
  tasks: readonly Task[];
  rollout: Rollout<Task>;
  objective: Objective;
  /** The trained weights as RL began. It is filled in before the first step, if the objective needs it. */
  reference: ReadonlyMap<string, Tensor>;
  settings: Settings;
}

export function localExecutor<Task>(options: LocalOptions<Task>): Executor {
  const { policy, tasks, rollout, settings } = options;
  const { seed, groupSize, temperature } = settings;
  return {
    async sample({ step, round, tasks: batch, signal }) {
      const sampler = policy.sampler({ temperature, signal, forTraining: true });
      const rollouts = batch.map(async ({ task: index, place }) => {
        const groups = await rollout({
          task: tasks[index] as Task,
          groupSize,
          play: ({ member, position = 0, task = tasks[index] as Task, environment = options.environment }) =>
            playEpisode(task, [seed, step, round, place, member, position], sampler, {
              ...options,
              ...settings,
              environment,
              signal,
            }),
        });
        return groups.map((group) => ({ ...group, place }));
      });
      return (await allEnded(rollouts).finally(() => sampler.close())).flat();
    },

    async gradient(call) {
      const reinforced = await objectiveGradient({ ...options, temperature }, call);
      if (call.weighted.length === 0) return reinforced;
      try {
        return addGradients(await likelihoodGradient(policy, call), reinforced);
      } finally {
        tf.dispose([...reinforced.gradients.values()]);
      }
    },
  };
}

export async function objectiveGradient(
  options: {
    policy: Policy;
    objective: Objective;
    temperature: number;
    reference?: ReadonlyMap<string, Tensor>;
  },
  { episodes: all, normalizer, signal }: Omit<GradientCall, "weighted">,
): Promise<Gradient> {
  const { policy, objective, temperature, reference: weights } = options;
  const sequences = objective.ignoresZeroAdvantage ? all.filter(({ advantage }) => advantage !== 0) : all;
  const reference = objective.needsReference
    ? await policy.score({ sequences, temperature, weights, signal })
    : undefined;
  // The policy adds up its micro-batches' metrics, so each one's minima go under names of their own.
  const gradient = await policy.gradient({
    sequences,
    temperature,
    signal,
    loss({ logprobs, entropies, start, end }) {
      const part = sequences.slice(start, end);
      const episodes = part.map((episode) => ({
        advantage: episode.advantage,
        length: actionLength(episode),
      }));
      const { loss, metrics = {} } = objective.loss({
        logprobs,
        entropies,
        oldLogprobs: tf.tensor1d(
          part.flatMap(({ logprobs, mask }) => logprobs.filter((_, i) => mask[i] === 1)),
        ),
        referenceLogprobs: reference && tf.tensor1d(reference.slice(start, end).flat()),
        advantages: tf.tensor1d(perToken(episodes, ({ advantage }) => advantage)),
        episodes,
        normalizer,
      });
      const named = Object.entries(metrics).map(([name, value]) => [
        isMinimum(name) ? `${name}@${start}` : name,
        value,
      ]);
      return { loss, metrics: Object.fromEntries(named) };
    },
  });
  const metrics: Record<string, number> = {};
  for (const [key, value] of Object.entries(gradient.metrics)) {
    const name = isMinimum(key) ? key.replace(/@\d+$/, "") : key;
    metrics[name] = Math.min(metrics[name] ?? Infinity, value);
  }
  return { ...gradient, metrics };
}

function likelihoodGradient(policy: Policy, { weighted, signal }: GradientCall): Promise<Gradient> {
  const lengths = weighted.map((sequence) => ({ weight: sequence.weight, length: actionLength(sequence) }));
  return policy.gradient({
    sequences: weighted,
    signal,
    loss: ({ logprobs, start, end }) => ({
      loss: tf.sum<Scalar>(
        tf.mul(
          logprobs,
          perToken(lengths.slice(start, end), ({ weight }) => -weight),
        ),
      ),
    }),
  });
}

/** Adds `other` into `total`. */
function addGradients(total: Gradient, other: Gradient): Gradient {
  for (const [name, gradient] of other.gradients) {
    const sum = total.gradients.get(name);
    total.gradients.set(name, sum ? tf.add(sum, gradient) : tf.clone(gradient));
    sum?.dispose();
  }
  return { ...total, loss: total.loss + other.loss, metrics: other.metrics };
}
