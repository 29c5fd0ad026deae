import { mean } from "@proj/core";
import type { WeightedSequence } from "@proj/grpo";
import type { BridgeTask } from "./bridge.js";
import { armOf, type BridgeSettings } from "./bridge-settings.js";
import { isCommonAnswer } from "./common-answer.js";
import { marginOf } from "./likelihood-loss.js";
import type { Read, Reader, ReadOptions } from "./reader.js";
import { type Example, type LossSettings, lossTerms } from "./retriever-gradient.js";
import { RetrieverState } from "./retriever-state.js";
import type { Search } from "./searches.js";
import type { TrainableRetriever } from "./trainable-retriever.js";

interface ReadExample extends Example {
  /** What the reader made of the pool, even if its margin is too small to count. */
  read?: Read;
  /** Its pool was left unread, since too many passages hold its answer. */
  isCommon?: boolean;
}

export interface RetrieverStep {
  metrics: Record<string, number>;
  /**
   * Sequences that add the extra term of the exact gradient (the bracket in `bridge.ts`) to the policy's update. Most
   * arms have none.
   */
  sequences: WeightedSequence[];
  refused?: string;
}

function readingMetrics(examples: readonly ReadExample[]): Record<string, number> {
  const margins = examples.flatMap(({ read }) => (read ? marginOf(read.likelihoods) : []));
  const common = examples.filter(({ isCommon }) => isCommon).length;
  if (margins.length + common === 0) return {};
  return {
    ...(margins.length > 0 && { margin: mean(margins) }),
    commonShare: common / examples.length,
    countedShare: examples.filter(({ likelihoods }) => likelihoods).length / examples.length,
  };
}

/** What one step's searches do to the retriever. */
export class RetrieverLearner<Task extends BridgeTask> {
  /**
   * The first state is the adapter that searches. The two-state arm has a second, which is trained on the likelihood
   * loss alone.
   */
  readonly states: [RetrieverState, ...RetrieverState[]];
  readonly #retriever: TrainableRetriever;
  readonly #reader: Reader<Task>;
  readonly #settings: BridgeSettings;

  constructor(retriever: TrainableRetriever, reader: Reader<Task>, settings: BridgeSettings) {
    const { only, bracket } = armOf(settings.arm);
    const { likelihoodForm: form, readerTemperature, likelihoodWeight } = settings;
    const { encoder } = retriever;
    const loss: LossSettings = {
      form,
      readerTemperature,
      temperature: retriever.settings.temperature,
      advantageWeight: Number(only !== "likelihood"),
      likelihoodWeight: only === "advantage" ? 0 : likelihoodWeight,
    };
    this.states = [new RetrieverState("retriever", encoder, loss)];
    if (bracket === "whole")
      this.states.push(new RetrieverState("second-state", encoder.fork(), { ...loss, advantageWeight: 0 }));
    this.#retriever = retriever;
    this.#reader = reader;
    this.#settings = settings;
  }

  /** The signal is heeded only while the pools are read, which is the slow part, and changes nothing. */
  async step(searches: readonly Search<Task>[], options: ReadOptions = {}): Promise<RetrieverStep> {
    const examples: ReadExample[][] = [];
    for (const state of this.states) examples.push(await this.#examples(state, searches, options));
    const results = [];
    for (const [i, state] of this.states.entries())
      results.push(await state.update(examples[i] as Example[], this.#settings.learningRate));
    const refused = results.find((result) => result.refused)?.refused;
    return {
      metrics: {
        retrieverLoss: results[0]?.loss as number,
        retrieverGradNorm: results[0]?.gradNorm as number,
        distinctSearches: searches.length,
        ...readingMetrics(examples[0] as ReadExample[]),
      },
      sequences: armOf(this.#settings.arm).bracket ? await this.#bracket(examples) : [],
      refused: refused && `The retriever's gradient of ${refused} is not finite`,
    };
  }

  dispose(): void {
    for (const state of this.states) state.dispose();
    this.states[1]?.encoder.dispose();
  }

  async #examples(
    { encoder, loss }: RetrieverState,
    searches: readonly Search<Task>[],
    { score, signal }: ReadOptions,
  ): Promise<ReadExample[]> {
    const { minMargin } = this.#settings;
    const examples: ReadExample[] = [];
    const pools = [];
    for (const search of searches) {
      const found = await this.#retriever.candidates({ ...search, encoder, signal });
      const isRead = loss.likelihoodWeight > 0;
      const isCommon =
        isRead && minMargin > 0 && (await isCommonAnswer(search.task, found.slice(search.poolSize)));
      const pool = isRead && !isCommon ? found.slice(0, search.poolSize) : [];
      examples.push({ ...search, isCommon, vectors: found.map(({ vector }) => vector) });
      pools.push({ ...search, passages: await Promise.all(pool.map(({ read }) => read())) });
    }
    const reads = await this.#reader.read(pools, { score, signal });
    return examples.map((example, i) => {
      const read = reads[i];
      // Written so that a likelihood that is not a number counts, and has its update refused.
      const doubtful = !read || marginOf(read.likelihoods) < minMargin;
      return { ...example, read, likelihoods: doubtful ? undefined : read.likelihoods };
    });
  }

  /**
   * gamma · (L under the first state - L under the second), as sequences with the same gradient in the policy's weights.
   * A search's two halves lie side by side, so that the token tree computes what they share once.
   */
  async #bracket(examples: readonly ReadExample[][]): Promise<WeightedSequence[]> {
    const bySearch: WeightedSequence[][] = (examples[0] as ReadExample[]).map(() => []);
    for (const [s, { encoder, loss }] of this.states.entries()) {
      const own = examples[s] as ReadExample[];
      for (const [i, { dLikelihoods }] of (await lossTerms(encoder, own, loss)).entries()) {
        const weighted = dLikelihoods.map((slope, j) => ({
          ...(own[i]?.read?.sequences[j] as WeightedSequence),
          weight: s === 0 ? -slope : slope,
        }));
        bySearch[i]?.push(...weighted);
      }
    }
    return bySearch.flat();
  }
}
