import { hashOf, InputError, sum } from "@proj/core";
import {
  type Backend,
  type Precision,
  type StoredTensor,
  storeTensor,
  type Tensor,
  tf,
  type Variable,
} from "@proj/tensor";
import type { Gradients } from "./backpropagate.js";
import { checkTokenIds } from "./decoder/check-token-ids.js";
import { assembleDecoder, type Decoder, disposeDecoder } from "./decoder/decoder.js";
import type { DecoderConfig } from "./decoder/design.js";
import { HEAD, linearModules } from "./decoder/layout.js";
import type { MemoryPlan } from "./memory-plan.js";
import { Sampler, type SamplerOptions } from "./sampling/sampler.js";
import type { Thinking } from "./tokenizer/thinking.js";
import type { Tokenizer } from "./tokenizer/tokenizer.js";
import { readTokenizerFiles } from "./tokenizer/tokenizer-files.js";
import { differentiateLoss, type Loss } from "./tree/differentiate-loss.js";
import { microBatches, type ScoredTree, type Sequence } from "./tree/scored-tree.js";
import { ScoringPass } from "./tree/scoring-pass.js";
import type { Trace } from "./tree/trace.js";
import { writeCheckpoint } from "./weights/checkpoint.js";
import { heldAs, type WeightFormat } from "./weights/frozen-matrices.js";
import { type LoraShape, loraScale, mergeAdapter } from "./weights/lora.js";
import { writeAdapter } from "./weights/peft.js";
import type { Weights } from "./weights/stage.js";

interface Parts {
  name: string;
  folder: string;
  config: DecoderConfig;
  tokenizer: Tokenizer;
  /** As it was chosen, even where the template takes no notice. */
  thinking: Thinking;
  base: ReadonlyMap<string, StoredTensor>;
  fingerprint(): Promise<string>;
  weights: Weights;
  /** Frees the weights, but for those that another policy still uses. */
  release(): void;
  lora: LoraShape | undefined;
  memory: MemoryPlan;
  format: WeightFormat;
  precision: Precision;
  backend: Backend;
  sharePrefixes: boolean;
}

export interface ScoreOptions {
  sequences: readonly Sequence[];
  /** Logits are divided by it, as they were for sampling. 1 by default. */
  temperature?: number;
  signal?: AbortSignal;
}

export interface GradientOptions extends ScoreOptions {
  loss: Loss;
  /** Makes one value of a metric's values in two micro-batches. Their sum by default. */
  combineMetric?: (name: string, values: readonly number[]) => number;
}

export interface Gradient {
  loss: number;
  metrics: Record<string, number>;
  /** By the names of the policy's `trained` weights; empty if no token was scored. The caller owns them. */
  gradients: Map<string, Tensor>;
}

/** A language model that samples token ids, and scores given ids differentiably. `loadPolicy` makes one. */
export class Policy {
  readonly tokenizer: Tokenizer;
  readonly config: DecoderConfig;
  readonly memory: MemoryPlan;
  /** The weights that training changes. Change them with `assign`. */
  readonly trained: ReadonlyMap<string, Variable>;
  readonly #parts: Parts;
  readonly #decoder: Decoder;
  /** The last recording sampler's activations: a cache, which never changes a result. */
  #trace?: Trace;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.tokenizer = parts.tokenizer;
    this.config = parts.config;
    this.memory = parts.memory;
    this.trained = new Map(
      [...parts.weights].filter((entry): entry is [string, Variable] => entry[1] instanceof tf.Variable),
    );
    this.#decoder = this.#assemble(parts.weights);
  }

  /** What a run records of this policy, as plain data. */
  describe(): {
    model: string;
    lora?: Omit<LoraShape, "modules"> & { modules: number };
    weights: WeightFormat;
    precision: Precision;
    /** Is absent unless the user gave one. */
    maxMemory?: number;
    /** Is absent where the prompts are those of the chat template left alone. */
    thinking?: Thinking;
    backend: Backend;
  } {
    const { name: model, lora, format, precision, memory, backend } = this.#parts;
    const shape = lora && {
      rank: lora.rank,
      alpha: lora.alpha,
      rankStabilized: lora.rankStabilized,
      modules: lora.modules.length,
    };
    const budget = memory.budget === undefined ? {} : { maxMemory: memory.budget };
    const { thinking } = this.tokenizer;
    return {
      model,
      lora: shape,
      weights: format,
      precision,
      ...budget,
      ...(thinking !== "template" && { thinking }),
      backend,
    };
  }

  /**
   * A hash of the base model's weights alone, which is the same in every release, wherever they lie and whatever is
   * trained. A configuration, tokenizer or template may be mended upstream, and an adapter is none the worse for it.
   */
  fingerprint(): Promise<string> {
    return this.#parts.fingerprint();
  }

  /** A hash of all that decides the base model's results: weights and their format, configuration, tokenizer and template. It may change with a release. */
  async identity(): Promise<string> {
    const files = await readTokenizerFiles(this.#parts.folder);
    return hashOf([
      await this.fingerprint(),
      this.#parts.format,
      this.config,
      files,
      this.tokenizer.thinking,
    ]);
  }

  sampler(options: SamplerOptions): Sampler {
    const { tokenizer, memory, sharePrefixes: sharing } = this.#parts;
    this.#setTrace(undefined);
    const adoptTrace = options.forTraining && sharing ? (trace: Trace) => this.#setTrace(trace) : undefined;
    return new Sampler({ decoder: this.#decoder, tokenizer, memory, sharing, adoptTrace }, options);
  }

  /** The log-probabilities of each sequence's scored tokens. `weights` stand in for trained ones, as a reference does. */
  async score(options: ScoreOptions & { weights?: ReadonlyMap<string, Tensor> }): Promise<number[][]> {
    const { sequences, temperature = 1, weights, signal } = options;
    const decoder = weights ? this.#assemble(new Map([...this.#parts.weights, ...weights])) : this.#decoder;
    const logprobs: number[] = [];
    try {
      for (const batch of this.#microBatches(sequences)) {
        const pass = new ScoringPass(decoder, batch, this.memory.logitRows, temperature, signal);
        const scores = await pass.score({}).finally(() => pass.dispose());
        for (const edge of batch.edgeOfToken) logprobs.push(scores[2 * edge] as number);
      }
    } finally {
      if (weights) disposeDecoder(decoder);
    }
    let next = 0;
    return sequences.map(({ mask }) =>
      mask.flatMap((scored) => (scored === 1 ? (logprobs[next++] as number) : [])),
    );
  }

  /** Sums `loss` over micro-batches of the sequences, with its gradient. */
  async gradient(options: GradientOptions): Promise<Gradient> {
    const { sequences, temperature = 1, combineMetric = (_, values) => sum(values), signal } = options;
    if (this.trained.size === 0)
      throw new InputError('This policy trains nothing. Load it with train "lora" or "all".');
    if (this.#trace && !this.#trace.isCurrent) {
      if (this.#decoder.fixedLayers > 0) this.#trace.keepFixedLayers();
      else this.#setTrace(undefined);
    }
    const { keepTokens } = this.memory.limitsNow();
    const gradients: Gradients = new Map();
    const total: Gradient = { loss: 0, metrics: {}, gradients };
    for (const batch of this.#microBatches(sequences)) {
      const pass = new ScoringPass(this.#decoder, batch, this.memory.logitRows, temperature, signal);
      try {
        // The budget has room for one trace.
        if (this.#trace && !pass.canUse(this.#trace)) this.#setTrace(undefined);
        const scores = await pass.score({ sampled: this.#trace, keepTokens });
        const { loss, metrics, dScores } = await differentiateLoss(options.loss, batch, scores);
        await pass.backward(dScores, gradients);
        total.loss += loss;
        for (const [name, value] of metrics) {
          const before = total.metrics[name];
          total.metrics[name] = before === undefined ? value : combineMetric(name, [before, value]);
        }
      } catch (error) {
        tf.dispose([...gradients.values()]);
        throw error;
      } finally {
        pass.dispose();
      }
    }
    return total;
  }

  /** Writes the adapter in PEFT's format. Without an adapter, or if `merged`, it writes a whole checkpoint in fp32, of the base as it is held. */
  async save({ folder, merged = false }: { folder: string; merged?: boolean }): Promise<void> {
    const { name, folder: source, config, base, weights, lora, format, thinking } = this.#parts;
    const record = { trained_thinking: thinking === "off" ? undefined : thinking };
    const stored = (names: string[]) =>
      new Map(names.map((name) => [name, storeTensor(weights.get(name) as Tensor)]));
    if (lora && !merged) {
      const tensors = stored(lora.modules.flatMap((path) => [`${path}.lora_down`, `${path}.lora_up`]));
      const modules = linearModules(config);
      const trainedOn = { kind: "model", name, fingerprint: await this.fingerprint(), ...record } as const;
      return writeAdapter({ folder, adapter: { ...lora, tensors }, modules, base: trainedOn });
    }
    const held = Array.from(base, ([name, tensor]) => [name, heldAs(format, name, tensor)] as const);
    const current = new Map([...held, ...stored([...this.trained.keys()].filter((name) => base.has(name)))]);
    const changes = { tie_word_embeddings: config.tiedHead && !lora?.modules.includes(HEAD), ...record };
    return writeCheckpoint({ folder, source, tensors: mergeAdapter(current, lora, weights), changes });
  }

  dispose(): void {
    this.#setTrace(undefined);
    disposeDecoder(this.#decoder);
    this.#parts.release();
  }

  #assemble(weights: Weights): Decoder {
    const { config, lora } = this.#parts;
    return assembleDecoder(config, weights, lora && loraScale(lora));
  }

  #setTrace(trace: Trace | undefined): void {
    this.#trace?.dispose();
    this.#trace = trace;
  }

  #microBatches(sequences: readonly Sequence[]): ScoredTree[] {
    const { contextLength } = this.config;
    for (const [i, { tokens }] of sequences.entries()) {
      if (tokens.length > contextLength) {
        throw new InputError(
          `Sequence ${i} has ${tokens.length} tokens, and the model's context holds ${contextLength}. Shorten it.`,
        );
      }
      checkTokenIds(`Sequence ${i}`, tokens, this.config);
      this.memory.require(tokens.length);
    }
    return microBatches(sequences, { memory: this.memory, sharing: this.#parts.sharePrefixes });
  }
}
