import { join } from "node:path";
import { InputError } from "@proj/core";
import type { Policy } from "@proj/models";
import type { Variable } from "@proj/tensor";
import type { Episode } from "../episodes/episode.js";
import { EpisodeError } from "../episodes/episode-error.js";
import { failureWarner } from "../episodes/failures.js";
import { describeUnplayed, type Score, scoreUnfinished, unplayedWarner } from "../episodes/unplayed.js";
import type { CheckpointParts } from "../run/checkpoint.js";
import { logsEpisodes } from "../run/episode-log.js";
import type { Progress, RunFolder } from "../run/run-folder.js";
import type { CoLearner } from "./co-learner.js";
import type { Learner } from "./learner.js";
import type { Settings } from "./settings.js";
import { meanReward, rewardMetrics, type StepMetrics } from "./step-metrics.js";
import { weakSignalWarner } from "./weak-signal.js";

export type TrainEvent =
  | { type: "warm-start" | "step"; steps: number; metrics: StepMetrics }
  | { type: "validation"; step: number; reward: number }
  | { type: "warning"; message: string };

export interface TrainResult {
  /** The last step that was finished. */
  step: number;
  /** The signal stopped the run. Its checkpoint is saved, and `resume` goes on from there. */
  aborted: boolean;
  validations: { step: number; reward: number }[];
  /** The validation whose weights are in `saved`. Without validation, the last step's are. */
  best?: { step: number; reward: number };
  /** The folder with the PEFT adapter, or with the whole model if all weights were trained. A frozen policy has none. */
  saved?: string;
  /** The folder with the co-learner's product, from the same step. */
  product?: string;
}

interface Parts {
  policy: Policy;
  settings: Settings;
  learner: Learner;
  /** Copies of the trained weights, which follow them until RL begins. Empty unless the objective needs them. */
  reference: ReadonlyMap<string, Variable>;
  coLearner?: CoLearner;
  folder?: RunFolder;
  validate?: () => Promise<Score[]>;
  report: (event: TrainEvent) => void;
  signal?: AbortSignal;
}

const MOST_REFUSALS = 3;
const MOST_UNPLAYED_FIRST_STEPS = 5;

/** The one loop: warm-start steps, then RL steps, with validation and checkpoints between them. */
export class TrainingRun {
  readonly #parts: Parts;
  #progress: Omit<Progress, "optimizerUpdates"> = { warmStartStep: 0, step: 0, validations: [] };
  #unsaved = true;
  #refusals = 0;
  /** The run's first steps, for as long as none of their episodes could be played. */
  #unplayedFirstSteps = 0;
  readonly #warnOfUnplayed = unplayedWarner((message) => this.#warn(message));
  readonly #warnOfFailures = failureWarner((message) => this.#warn(message));
  readonly #warnOfWeakSignal: (metrics: StepMetrics) => void;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#warnOfWeakSignal = weakSignalWarner(parts.settings, (message) => this.#warn(message));
  }

  async run(): Promise<TrainResult> {
    const { settings, learner, folder, signal } = this.#parts;
    await this.#restore();
    try {
      // Demonstrations may have changed since RL began, and it is then too late for more.
      while (this.#progress.step === 0 && this.#progress.warmStartStep < learner.warmStartSteps)
        await this.#warmStartStep();
      await this.#validateIfDue();
      while (this.#progress.step < settings.steps) await this.#step();
      await this.#save();
    } catch (error) {
      if (signal?.aborted && !learner.midStep) {
        await this.#save();
        return this.#result(true);
      }
      const { warmStartStep, step } = this.#progress;
      if (warmStartStep === 0 && step <= this.#unplayedFirstSteps && !folder?.existed)
        await folder?.discard();
      // The first error is the one to tell, and the last checkpoint stands if this one fails too.
      else if (!learner.midStep) await this.#save().catch(() => {});
      throw error;
    }
    const result = this.#result(false);
    const kept = this.#parts.coLearner?.product?.name;
    if (kept && result.best?.step === 0 && result.step > 0) {
      this.#warn(
        `Validation was worse after training than before it, so the ${kept} that is kept is the one from before.`,
      );
    }
    return result;
  }

  async #warmStartStep(): Promise<void> {
    const { learner, folder, policy, reference, report, settings, signal } = this.#parts;
    signal?.throwIfAborted();
    const metrics = await learner.imitate(this.#progress.warmStartStep + 1);
    for (const [name, copy] of reference) copy.assign(policy.trained.get(name) as Variable);
    await folder?.append("warm-start.jsonl", [metrics]);
    this.#advance("warmStartStep", metrics, learner.warmStartSteps);
    report({ type: "warm-start", steps: learner.warmStartSteps, metrics });
    if (metrics.step % settings.checkpointEvery === 0) await this.#save();
  }

  async #step(): Promise<void> {
    const { learner, folder, report, settings, signal } = this.#parts;
    signal?.throwIfAborted();
    const { metrics, episodes, rows, warning } = await learner.reinforce(this.#progress.step + 1);
    this.#checkPlayed(metrics.step, episodes);
    this.#warnOfFailures(episodes);
    learner.midStep = true;
    if (folder && logsEpisodes(metrics.step, await folder.size("episodes.jsonl"), settings))
      await folder.append("episodes.jsonl", rows);
    await folder?.append("metrics.jsonl", [metrics]);
    this.#advance("step", metrics, settings.steps);
    report({ type: "step", steps: settings.steps, metrics });
    if (warning) this.#warn(warning);
    this.#warnOfWeakSignal(metrics);
    await this.#validateIfDue();
    if (metrics.step % settings.checkpointEvery === 0) await this.#save();
  }

  /**
   * Warns of each task whose prompt is too long for the model's context. If the run's first few steps have only such
   * tasks, later ones probably do too, so it stops the run.
   */
  #checkPlayed(step: number, episodes: readonly Episode[]): void {
    this.#warnOfUnplayed(episodes);
    const example = episodes.every(({ unplayed }) => unplayed) && episodes[0]?.unplayed;
    if (!example || this.#unplayedFirstSteps !== step - 1) return;
    this.#unplayedFirstSteps = step;
    if (step < Math.min(MOST_UNPLAYED_FIRST_STEPS, this.#parts.settings.steps)) return;
    throw new InputError(`No task up to step ${step} fits the model. ${describeUnplayed(example)}`);
  }

  #warn(message: string): void {
    this.#parts.report({ type: "warning", message });
  }

  /** Declares a step over. One refused update is a warning, but several in a row will not mend by themselves. */
  #advance(counter: "step" | "warmStartStep", { step, refused }: StepMetrics, steps: number): void {
    this.#progress[counter] = step;
    this.#parts.learner.midStep = false;
    this.#unsaved = true;
    this.#refusals = refused ? this.#refusals + 1 : 0;
    if (!refused) return;
    this.#warn(`Step ${step}: the update was refused. ${refused}.`);
    if (this.#refusals >= Math.min(MOST_REFUSALS, steps)) {
      throw new EpisodeError(
        `${refused}. That was refused update ${this.#refusals} in a row, so training stopped. Mend it and resume.`,
      );
    }
  }

  async #validateIfDue(): Promise<void> {
    const { settings, validate, folder, report } = this.#parts;
    const { step, validations } = this.#progress;
    const due = step % settings.evalEvery === 0 || step === settings.steps;
    if (!validate || !due || validations.at(-1)?.step === step) return;
    const start = performance.now();
    const episodes = await validate().then(scoreUnfinished, (error) => {
      if (!(error instanceof EpisodeError)) throw error;
      this.#warn(`Step ${step}: validation was skipped. ${error.message}.`);
    });
    if (!episodes) return;
    this.#warnOfUnplayed(episodes);
    this.#warnOfFailures(episodes);
    const unplayed = episodes.filter((episode) => episode.unplayed).length || undefined;
    const failed = episodes.filter((episode) => episode.failure).length || undefined;
    const reward = meanReward(episodes);
    const seconds = (performance.now() - start) / 1000;
    await folder?.append("validation.jsonl", [
      { step, reward, count: episodes.length, unplayed, failed, seconds, ...rewardMetrics(episodes) },
    ]);
    validations.push({ step, reward });
    this.#unsaved = true;
    report({ type: "validation", step, reward });
    await this.#save();
  }

  async #restore(): Promise<void> {
    const { folder, learner } = this.#parts;
    const restored = await folder?.restore(this.#checkpointParts());
    if (!restored) return;
    const { warmStartStep, step, validations, optimizerUpdates } = restored;
    this.#progress = { warmStartStep, step, validations };
    learner.optimizer.updates = optimizerUpdates;
    this.#unsaved = false;
    await this.#publish();
  }

  async #save(): Promise<void> {
    const { folder, learner } = this.#parts;
    if (!this.#unsaved) return;
    await folder?.save(
      { ...this.#progress, optimizerUpdates: learner.optimizer.updates },
      this.#checkpointParts(),
    );
    this.#unsaved = false;
    await this.#publish();
  }

  /**
   * Writes the weights for use, if they are the best so far. It follows their checkpoint, and
   * follows a restore too, so a kill between the two loses nothing.
   */
  async #publish(): Promise<void> {
    const { policy, coLearner } = this.#parts;
    const { best, saved, product, step } = this.#result(false);
    if (best && best.step !== step) return;
    if (saved) await policy.save({ folder: saved });
    if (product) await coLearner?.product?.save(product);
  }

  #result(aborted: boolean): TrainResult {
    const { folder, policy, coLearner } = this.#parts;
    const { step, validations } = this.#progress;
    const best = validations.findLast(({ reward }) => validations.every((other) => other.reward <= reward));
    return {
      step,
      aborted,
      validations,
      best,
      saved:
        folder && policy.trained.size > 0
          ? join(folder.path, policy.describe().lora ? "adapter" : "model")
          : undefined,
      product: folder && coLearner?.product && join(folder.path, coLearner.product.name),
    };
  }

  #checkpointParts(): CheckpointParts {
    const { policy, learner, reference, coLearner } = this.#parts;
    const references = Array.from(reference, ([name, copy]) => [`reference.${name}`, copy] as const);
    return { tensors: new Map([...policy.trained, ...learner.optimizer.moments, ...references]), coLearner };
  }
}
