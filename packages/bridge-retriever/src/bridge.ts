/**
 * BRIDGE (arXiv 2609.36505). With theta the policy and eta the query encoder's adapter:
 *
 *     minimise J_RL(theta, eta)   subject to   eta in argmin L_RAG(theta, ·)
 *
 * A step descends J_RL + gamma · L_RAG in eta, and then J_RL in theta. The exact gradient in theta has a bracket more,
 * gamma · (dL_RAG at eta - dL_RAG at the minimiser of L_RAG), which needs a second adapter. BRIDGE leaves it out.
 *
 * The authors give the problem and the loop, and neither loss of the retriever. Plackett-Luce, the likelihood's form, the
 * negatives, the margin and every default are this project's.
 */

import { InputError } from "@proj/core";
import type { QaQuestion } from "@proj/datasets";
import type { CoLearner, CoLearnerStep } from "@proj/grpo";
import type { Policy } from "@proj/models";
import type { Passage } from "@proj/retrieval";
import { armOf, type BridgeSettings, parseBridgeSettings } from "./bridge-settings.js";
import { Reader } from "./reader.js";
import { plainReading, type ReadingOf } from "./reading.js";
import { RetrieverLearner, type RetrieverStep } from "./retriever-learner.js";
import { type Search, searchesIn } from "./searches.js";
import { NEEDS_VECTORS, TrainableRetriever } from "./trainable-retriever.js";
import { validateRetriever } from "./validate-retriever.js";

/** `evidence` names gold passages. Only validation reads it. */
export type BridgeTask = Pick<QaQuestion, "question"> &
  Partial<Pick<QaQuestion, "answers" | "choices" | "evidence">>;

export interface BridgeOptions<Task> extends Partial<BridgeSettings> {
  /** The same retriever that the environment searches. */
  retriever: TrainableRetriever;
  /** The same policy that is given to `train`. */
  policy: Policy;
  /** An agent's `reading`. By default, a plain prompt for tasks that have `answers`. */
  reading?: ReadingOf<Task>;
  /** For a retriever with several corpora, the one that a task's question is about. */
  corpusOf?: (task: Task) => string;
  /** By default, whether the task's `evidence` has the passage's id. */
  isEvidence?: (task: Task, passage: Passage) => boolean;
}

export interface Bridge<Task> extends CoLearner<Task> {
  /** Frees the optimiser. The encoder stays its owner's. */
  dispose(): void;
}

const QUIET_STEPS_BEFORE_WARNING = 5;

function defaultReading<Task extends BridgeTask>(
  call: Parameters<ReadingOf<Task>>[0],
): ReturnType<ReadingOf<Task>> {
  const { question, answers = [] } = call.task;
  if (answers.length > 0) return plainReading({ ...call, task: { ...call.task, answers } });
  throw new InputError(
    `The task "${question}" has no answers. Give each task some, or pass your agent's reading.`,
  );
}

/** The `coLearner` of `train` that teaches the retriever. The run folder gains `retriever/`, a PEFT adapter. */
export function bridge<Task extends BridgeTask>(options: BridgeOptions<Task>): Bridge<Task> {
  const { retriever, policy, reading = defaultReading, corpusOf, isEvidence, ...given } = options;
  if (!(retriever instanceof TrainableRetriever))
    throw new InputError(`${NEEDS_VECTORS} Give a TrainableRetriever.`);
  const { encoder } = retriever;
  if (encoder.trained.size === 0 || encoder.adapterFingerprint === undefined) {
    throw new InputError(
      'BRIDGE trains an adapter that only queries go through, so that the index stays valid. Load the encoder with train "queries".',
    );
  }
  const settings = parseBridgeSettings(given);
  const { arm, switchAfter = Infinity, policyRollouts, minMargin, topK } = settings;
  const reader = new Reader(policy, reading);
  const learner = new RetrieverLearner(retriever, reader, settings);
  const phaseAt = (step: number) => armOf(arm).phases[step > switchAfter ? 1 : 0];
  let quietSteps = 0;

  /** Warns, at most once, if the retriever's gradient has been zero in every step since this process began. */
  function warningOf({ metrics }: RetrieverStep, stepsLeft: number): string | undefined {
    quietSteps = metrics.retrieverGradNorm === 0 ? quietSteps + 1 : -Infinity;
    if (quietSteps < (stepsLeft > 0 ? QUIET_STEPS_BEFORE_WARNING : 1)) return undefined;
    quietSteps = -Infinity;
    if (metrics.distinctSearches === 0)
      return "The retriever has learned nothing, since no episode searches. Try a warm start.";
    if (metrics.commonShare === 1)
      return "The retriever has learned nothing, since so many passages hold each answer's words that these cannot point to the right one. Train with the arm bridge, which learns from rewards too.";
    return metrics.countedShare === 0
      ? `The retriever has learned nothing, since no passage beats its pool's median by ${minMargin} nats. The mean margin is ${metrics.margin?.toFixed(2)}. Lower \`minMargin\`.`
      : "The retriever has learned nothing, since no passage does better than another. Check that the corpus holds the answers.";
  }

  function asQuery(task: Task): Search<Task> {
    const { poolSize } = retriever.settings;
    return {
      task,
      query: task.question,
      corpus: corpusOf?.(task),
      poolSize,
      draws: [{ drawn: [], advantage: 0 }],
    };
  }

  return {
    settings: {
      ...settings,
      ...retriever.settings,
      // Version 1 of a run has no such setting, and gave each episode its own draw.
      draws: retriever.settings.draws || undefined,
      encoder: encoder.fingerprint,
      startingAdapter: encoder.adapterFingerprint,
    },

    weights: encoder.trained,
    aroundRollouts: (step, play) => (phaseAt(step) === "both" ? retriever.drawing(play, step) : play()),

    async step({ step, steps, tasks, rollOut, score, signal }): Promise<CoLearnerStep> {
      const phase = phaseAt(step);
      if (phase === "policy") return { groups: (await rollOut()).groups };
      const first = phase === "both" ? await rollOut() : undefined;
      const learned = await learner.step(first ? searchesIn(first, tasks) : tasks.map(asQuery), {
        score,
        signal,
      });
      const outcome = { ...learned, warning: warningOf(learned, steps - step) };
      if (first)
        return {
          ...outcome,
          groups: (policyRollouts === "new" ? await rollOut() : first).groups,
        };
      const { metrics } = learned;
      return {
        ...outcome,
        metrics: {
          ...metrics,
          loss: metrics.retrieverLoss as number,
          gradNorm: metrics.retrieverGradNorm as number,
        },
      };
    },

    validate:
      arm === "retriever-only"
        ? (call) => validateRetriever({ ...call, retriever, reader, topK, corpusOf, isEvidence })
        : undefined,

    product: { name: "retriever", save: (folder) => encoder.save({ folder }) },

    async save(folder) {
      for (const state of learner.states) await state.save(folder);
    },

    async load(folder) {
      for (const state of learner.states) await state.load(folder);
    },

    dispose: () => learner.dispose(),
  };
}
