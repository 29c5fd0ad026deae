import {
  InputError,
  type Scalar,
  type StoredTensor,
  storeTensor,
  type Tensor,
  type Tensor2D,
  tf,
  type Variable,
} from "@proj/tensor";
import { backpropagate, type Gradients } from "../backpropagate.js";
import { breathe } from "../breathe.js";
import { writeCheckpoint } from "../weights/checkpoint.js";
import type { Weights } from "../weights/stage.js";
import { type Batch, batchesOf } from "./batch.js";
import { assembleBert, type Bert, embedTokens, pool, runBatch, runLayer } from "./bert.js";
import type { EncoderConfig } from "./config.js";
import type { EncoderTokenizer } from "./encoder-tokenizer.js";
import { type Prefixes, type SentenceSettings, writeSentenceFiles } from "./sentence-files.js";
import { fingerprintOf, type WeightDigests } from "./weight-digests.js";

interface Parts {
  name: string;
  folder: string;
  config: EncoderConfig;
  settings: SentenceSettings;
  tokenizer: EncoderTokenizer;
  base: ReadonlyMap<string, StoredTensor>;
  weights: Weights;
  digests: WeightDigests;
}

export type TextKind = "query" | "passage";

export interface EncoderText {
  text: string;
  kind: TextKind;
}

export interface EmbedOptions {
  texts: readonly string[];
  /** Chooses the prefix. */
  kind: TextKind;
  signal?: AbortSignal;
}

/** Turns texts into unit vectors, differentiably. `loadEncoder` makes one. */
export class Encoder {
  /** The hub name, or the absolute folder. */
  readonly name: string;
  readonly dimensions: number;
  readonly prefixes: Readonly<Prefixes>;
  /** The weights that training changes. Change them with `assign`. */
  readonly trained: ReadonlyMap<string, Variable>;
  readonly #parts: Parts;
  readonly #bert: Bert;
  #disposed = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#bert = assembleBert(parts.config, parts.settings.pooling, parts.weights);
    this.name = parts.name;
    this.dimensions = parts.config.hiddenSize;
    this.prefixes = parts.settings.prefixes;
    this.trained = this.#bert.trained;
  }

  /** A short hash of all that decides a vector. It follows training, and not the model's name or place. */
  get fingerprint(): string {
    const { config, settings, tokenizer, digests } = this.#parts;
    const weights = [...digests.current(this.trained)];
    const { pooling, maxTokens, prefixes } = settings;
    const deciding = [
      weights,
      config.headSize,
      config.normEpsilon,
      tokenizer.digest,
      pooling,
      maxTokens,
      prefixes.query,
      prefixes.passage,
    ];
    return fingerprintOf(deciding);
  }

  /** A unit vector for each text, in order. No text affects another's. */
  async embed({ texts, kind, signal }: EmbedOptions): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (const batch of this.#batches(texts.map((text) => ({ text, kind })))) {
      const values = await this.#forward(batch, signal);
      for (let at = 0; at < values.length; at += this.dimensions)
        vectors.push(values.slice(at, at + this.dimensions));
    }
    return vectors;
  }

  /**
   * A loss of the texts' unit vectors, one in each row, with its gradient by the names of `trained`. The caller owns those.
   *
   * A contrastive loss needs every vector at once, and a tape over every text would not fit. So the vectors are computed
   * with no tape, and then each batch again, to carry its part of their gradient back to the weights.
   */
  async gradient(options: {
    texts: readonly EncoderText[];
    loss: (vectors: Tensor2D) => Scalar;
    signal?: AbortSignal;
  }): Promise<{ loss: number; gradients: Map<string, Tensor> }> {
    const { texts, signal } = options;
    if (this.trained.size === 0)
      throw new InputError('This encoder trains nothing. Load it with train "all".');
    if (texts.length === 0) throw new InputError("A gradient needs texts, and got none. Give at least one.");
    const batches = [...this.#batches(texts)];
    const values = new Float32Array(texts.length * this.dimensions);
    let filled = 0;
    for (const batch of batches) {
      values.set(await this.#forward(batch, signal), filled);
      filled += batch.lasts.length * this.dimensions;
    }

    const { value, grad } = tf.tidy(() =>
      tf.valueAndGrad(options.loss)(tf.tensor2d(values, [texts.length, this.dimensions])),
    );
    const bert = this.#bert;
    const gradients: Gradients = new Map();
    try {
      let row = 0;
      for (const batch of batches) {
        await this.#breathe(signal);
        const run = (): Tensor2D => {
          const hidden = bert.layers.reduce(
            (x, layer) => runLayer(bert, layer, x, batch),
            embedTokens(bert, batch),
          );
          return pool(bert, hidden, batch);
        };
        tf.tidy(
          () => void backpropagate(bert, run, undefined, tf.slice(grad, row, batch.lasts.length), gradients),
        );
        row += batch.lasts.length;
      }
      return { loss: await value.array(), gradients };
    } catch (error) {
      tf.dispose([...gradients.values()]);
      throw error;
    } finally {
      tf.dispose([value, grad]);
    }
  }

  /** Writes a folder that `loadEncoder` and sentence-transformers load, with the prefixes as its prompts. */
  async save({ folder }: { folder: string }): Promise<void> {
    const { folder: source, settings, base } = this.#parts;
    const tensors = new Map(base);
    for (const [name, variable] of this.trained) tensors.set(name, storeTensor(variable));
    await writeSentenceFiles(folder, settings, this.dimensions);
    await writeCheckpoint({ folder, source, tensors, changes: { architectures: ["BertModel"] } });
  }

  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#bert.unitScale.dispose();
    for (const weight of this.#parts.weights.values()) weight.dispose();
  }

  #batches(texts: readonly EncoderText[]): Iterable<Batch> {
    for (const [i, { text, kind }] of texts.entries()) {
      if (typeof text !== "string")
        throw new InputError(`Text ${i} is of type ${typeof text}. Give a string.`);
      if (kind !== "query" && kind !== "passage")
        throw new InputError(`Text ${i} has the kind "${kind}". Use "query" or "passage".`);
    }
    return batchesOf(texts, ({ text, kind }) => ({
      ids: this.#parts.tokenizer.encode(this.prefixes[kind] + text),
    }));
  }

  async #breathe(signal: AbortSignal | undefined): Promise<void> {
    await breathe(signal);
    if (this.#disposed) throw new Error(`The encoder ${this.name} was used after it was disposed of.`);
  }

  /** The batch's vectors, end to end. */
  #forward(batch: Batch, signal: AbortSignal | undefined): Promise<Float32Array> {
    const bert = this.#bert;
    return runBatch(
      bert,
      batch,
      (hidden) => pool(bert, hidden, batch),
      () => this.#breathe(signal),
    );
  }
}
