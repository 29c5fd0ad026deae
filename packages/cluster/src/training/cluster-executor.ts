import { EpisodeError, type Executor, type GradientCall, type LocalExecutor } from "@proj/grpo";
import { watchWeights } from "@proj/models";
import { tf } from "@proj/tensor";
import type { ClusterRun } from "../client/cluster-run.js";
import type { Cluster } from "../client/connect-cluster.js";
import { branches, evenRanges, pairwiseSum, type Range } from "./pairwise-sum.js";
import { addGradients, valuesOf } from "./plain-tensors.js";
import type { Term, TrainingJobs, TrainingSetup, Versions } from "./training-service.js";

export interface ClusterExecutorOptions {
  cluster: Cluster;
  /** The name under which the workers offer their `trainingService`. "training" by default. */
  service?: string;
  /** Plain data, which that service's `open` is given. */
  setup?: unknown;
}

/** An update's weighted sequences make this many terms at most, however many workers there are. */
const WEIGHTED_TERMS = 8;

/** Waits for all, so that no job outlives its weights. An episode's fault gets back the class that the trainer knows it by. */
async function allEnded<T>(jobs: Promise<T>[]): Promise<T[]> {
  return (await Promise.allSettled(jobs)).map((job) => {
    if (job.status === "fulfilled") return job.value;
    throw job.reason.name === "EpisodeError" ? new EpisodeError(job.reason.message) : job.reason;
  });
}

class ClusterExecutor implements Executor {
  readonly #local: LocalExecutor;
  readonly #options: ClusterExecutorOptions;
  /** Is opened by the first call, so a run that has nothing left to do needs no worker. */
  #run?: ClusterRun<TrainingJobs>;
  readonly #versions: Versions = new Map();
  /** For each set of weights, whether it is still as it was shared. */
  readonly #isUnchanged = new Map<string, () => boolean>();
  /** By a task's place, the job that last sampled it. */
  readonly #sampledBy = new Map<number, { worker: string }>();

  constructor(local: LocalExecutor, options: ClusterExecutorOptions) {
    this.#local = local;
    this.#options = options;
  }

  /** One job for each worker, since a large batch decodes faster, and a worker keeps the activations of one. */
  sample: Executor["sample"] = async ({ signal, tasks, ...rest }) => {
    const { run, versions, workers } = await this.#prepare(signal);
    const jobs = evenRanges(tasks.length, workers).map(async (range) => {
      const call = { ...rest, tasks: tasks.slice(...range) };
      const { value, worker } = await run.call("sample", { versions, call }, { signal });
      const job = { worker };
      for (const { place } of call.tasks) this.#sampledBy.set(place, job);
      return value;
    });
    return (await allEnded(jobs)).flat();
  };

  gradient: Executor["gradient"] = async ({ signal, normalizer, ...call }) => {
    const { run, versions, workers } = await this.#prepare(signal);
    const { terms, owners } = this.#termsOf(call, workers);
    if (terms.length === 0) return { loss: 0, metrics: {}, gradients: new Map() };
    const whole: Range = [0, terms.length];
    const jobs = branches(whole, (term) => owners[term]).map(async (branch) => {
      const input = { versions, call: { normalizer, terms: terms.slice(...branch) } };
      const { value } = await run.call("gradient", input, { prefer: owners[branch[0]]?.worker, signal });
      return [String(branch), Promise.resolve(value)] as const;
    });
    const sums = new Map(await allEnded(jobs));
    const { gradients, ...rest } = await pairwiseSum(
      whole,
      (branch) => sums.get(String(branch)),
      (left, right) => addGradients(this.#local.objective, left, right),
    );
    const { policy } = this.#local.weights;
    const tensors = [...gradients].map(
      ([name, values]) => [name, tf.tensor(values, policy.get(name)?.shape)] as const,
    );
    return { ...rest, gradients: new Map(tensors) };
  };

  validate: Executor["validate"] = async ({ start, end, signal }) => {
    const { run, versions, workers } = await this.#prepare(signal);
    const jobs = evenRanges(end - start, workers).map(([from, to]) =>
      run.call("validate", { versions, call: { start: start + from, end: start + to } }, { signal }),
    );
    return (await allEnded(jobs)).flatMap(({ value }) => value);
  };

  score: Executor["score"] = async ({ sequences, signal }) => {
    const { run, versions, workers } = await this.#prepare(signal);
    const jobs = evenRanges(sequences.length, workers).map((range) =>
      run.call("score", { versions, call: { sequences: sequences.slice(...range) } }, { signal }),
    );
    return (await allEnded(jobs)).flatMap(({ value }) => value);
  };

  async close(): Promise<void> {
    await this.#run?.close();
  }

  /**
   * Splits an update into terms, in the same way for any number of workers, and gives each term an owner.
   * Neighbouring terms with the same owner can be added up in one job.
   */
  #termsOf({ episodes, weighted }: Pick<GradientCall, keyof Term>, workers: number) {
    const terms: Term[] = [];
    const owners: ({ worker?: string } | undefined)[] = [];
    for (const place of new Set(episodes.map((episode) => episode.place))) {
      terms.push({ episodes: episodes.filter((episode) => episode.place === place), weighted: [] });
      owners.push(this.#sampledBy.get(place));
    }
    const pieces = evenRanges(weighted.length, WEIGHTED_TERMS);
    for (const share of evenRanges(pieces.length, workers)) {
      const anyone = {};
      for (const piece of pieces.slice(...share)) {
        terms.push({ episodes: [], weighted: weighted.slice(...piece) });
        owners.push(anyone);
      }
    }
    return { terms, owners };
  }

  /** Shares the weights that have changed, and waits for a worker. */
  async #prepare(signal?: AbortSignal) {
    const { cluster, service = "training", setup } = this.#options;
    const { plan, weights } = this.#local;
    this.#run ??= cluster.open<TrainingJobs>({
      service,
      setup: { plan, setup } satisfies TrainingSetup,
      identity: await this.#local.identify(),
    });
    const run = this.#run;
    for (const set of Object.keys(weights) as (keyof typeof weights)[]) {
      if (weights[set].size === 0 || this.#isUnchanged.get(set)?.()) continue;
      const outdated = this.#versions.get(set);
      if (outdated) run.release(outdated);
      this.#versions.set(set, run.share(await valuesOf(weights[set])));
      this.#isUnchanged.set(set, watchWeights(weights[set].values()));
    }
    return { run, versions: this.#versions, workers: await run.workers({ signal }) };
  }
}

/** The `executor` of `train` that has the workers sample, validate and compute gradients. */
export function clusterExecutor(
  options: ClusterExecutorOptions,
): <Task>(local: LocalExecutor<Task>) => Executor {
  return (local) => new ClusterExecutor(local, options);
}
