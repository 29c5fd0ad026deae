import { InputError, yieldToEventLoop } from "@proj/core";
import {
  AdamW,
  type Scalar,
  type StoredTensor,
  storeTensor,
  type Tensor,
  type Tensor2D,
  tf,
  type Variable,
} from "@proj/tensor";
import { backpropagate, type Gradients } from "../backpropagate.js";
import { writeCheckpoint } from "../weights/checkpoint.js";
import { type LoraShape, loraScale } from "../weights/lora.js";
import { writeAdapter } from "../weights/peft.js";
import type { Weights } from "../weights/stage.js";
import { type Batch, batchesOf } from "./batch.js";
import { assembleBert, type Bert, embedTokens, pool, runBatch, runLayer } from "./bert.js";
import type { EncoderConfig } from "./config.js";
import type { EncoderTokenizer } from "./encoder-tokenizer.js";
import { linearModules } from "./layout.js";
import { type Prefixes, type SentenceSettings, writeSentenceFiles } from "./sentence-files.js";
import { fingerprintOf, WeightDigests } from "./weight-digests.js";

interface Parts {
  name: string;
  folder: string;
  config: EncoderConfig;
  settings: SentenceSettings;
  tokenizer: EncoderTokenizer;
  base: ReadonlyMap<string, StoredTensor>;
  weights: Weights;
  digests: WeightDigests;
  /** The shape of the queries' adapter, whose tensors are the `weights` that `base` lacks. */
  lora?: LoraShape;
  /** The base's weights belong to another encoder. */
  borrowed?: boolean;
}

/** A batch with the model that it goes through. */
interface Pass {
  bert: Bert;
  batch: Batch;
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
  /** The model for queries and the model for passages. They are the same object, unless queries have an adapter. */
  readonly #berts: Record<TextKind, Bert>;
  readonly #adapter: ReadonlyMap<string, Tensor>;
  readonly #adapterDigests = new WeightDigests();
  #disposed = false;

  constructor(parts: Parts) {
    this.#parts = parts;
    const { config, settings, base, weights, lora } = parts;
    this.#adapter = new Map([...weights].filter(([name]) => !base.has(name)) as [string, Tensor][]);
    const passage = assembleBert(
      config,
      settings.pooling,
      new Map([...weights].filter(([name]) => base.has(name))),
    );
    const query = lora ? assembleBert(config, settings.pooling, weights, loraScale(lora)) : passage;
    this.#berts = { query, passage };
    this.name = parts.name;
    this.dimensions = parts.config.hiddenSize;
    this.prefixes = parts.settings.prefixes;
    this.trained = query.trained;
    // The fingerprint getters read the trained weights synchronously, so they cannot wait for a GPU.
    AdamW.keepReadable(this.trained.values());
  }

  /**
   * A short hash of all that decides a vector except the queries' adapter, which can change without spoiling an index.
   * The hash changes when the base weights are trained, but not when the model is renamed or moved.
   */
  get fingerprint(): string {
    const { config, settings, tokenizer, digests } = this.#parts;
    const weights = [...digests.current(this.#berts.passage.trained)];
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

  /** A short hash of the queries' adapter, if there is one. It follows training. */
  get adapterFingerprint(): string | undefined {
    const { lora } = this.#parts;
    return lora && fingerprintOf([loraScale(lora), ...this.#adapterDigests.current(this.#adapter)]);
  }

  /** Whether a passage is read to its end. */
  fits(passage: string): boolean {
    return this.#parts.tokenizer.fits(this.prefixes.passage + passage);
  }

  /** A unit vector for each text, in order. No text affects another's. */
  async embed({ texts, kind, signal }: EmbedOptions): Promise<Float32Array[]> {
    const vectors: Float32Array[] = [];
    for (const pass of this.#passes(texts.map((text) => ({ text, kind })))) {
      const values = await this.#forward(pass, signal);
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
      throw new InputError('This encoder trains nothing. Load it with train "all" or "queries".');
    if (texts.length === 0) throw new InputError("A gradient needs texts, and got none. Give at least one.");
    const passes = [...this.#passes(texts)];
    const values = new Float32Array(texts.length * this.dimensions);
    let filled = 0;
    for (const pass of passes) {
      values.set(await this.#forward(pass, signal), filled);
      filled += pass.batch.lasts.length * this.dimensions;
    }

    const { value, grad } = tf.tidy(() =>
      tf.valueAndGrad(options.loss)(tf.tensor2d(values, [texts.length, this.dimensions])),
    );
    const gradients: Gradients = new Map();
    try {
      let row = 0;
      for (const { bert, batch } of passes) {
        const first = row;
        row += batch.lasts.length;
        if (bert.trained.size === 0) continue;
        await this.#yieldAndCheck(signal);
        const run = (): Tensor2D => {
          const hidden = bert.layers.reduce(
            (x, layer) => runLayer(bert, layer, x, batch),
            embedTokens(bert, batch),
          );
          return pool(bert, hidden, batch);
        };
        tf.tidy(
          () =>
            void backpropagate(bert, run, undefined, tf.slice(grad, first, batch.lasts.length), gradients),
        );
      }
      return { loss: await value.array(), gradients };
    } catch (error) {
      tf.dispose([...gradients.values()]);
      throw error;
    } finally {
      tf.dispose([value, grad]);
    }
  }

  /** A second encoder with a copy of the queries' adapter. It borrows the frozen weights, so dispose of it first. */
  fork(): Encoder {
    if (!this.#parts.lora || this.trained.size === 0)
      throw new InputError(
        'Only an adapter that is being trained can be forked. Load it with train "queries".',
      );
    const copies = Array.from(this.trained, ([name, weight]) => [name, tf.variable(weight)] as const);
    return new Encoder({
      ...this.#parts,
      weights: new Map([...this.#parts.weights, ...copies]),
      borrowed: true,
    });
  }

  /**
   * Writes the queries' adapter in PEFT's format. Without one, it writes a folder that `loadEncoder` and
   * sentence-transformers load, with the prefixes as its prompts.
   */
  async save({ folder }: { folder: string }): Promise<void> {
    const { folder: source, config, settings, base, lora } = this.#parts;
    if (lora) {
      const tensors = new Map(Array.from(this.#adapter, ([name, weight]) => [name, storeTensor(weight)]));
      const modules = linearModules(config);
      const trainedOn = { kind: "encoder", name: this.name, fingerprint: this.fingerprint } as const;
      return writeAdapter({ folder, adapter: { ...lora, tensors }, modules, base: trainedOn });
    }
    const tensors = new Map(base);
    for (const [name, variable] of this.trained) tensors.set(name, storeTensor(variable));
    await writeSentenceFiles(folder, settings, this.dimensions);
    await writeCheckpoint({ folder, source, tensors, changes: { architectures: ["BertModel"] } });
  }

  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    for (const bert of new Set(Object.values(this.#berts))) bert.unitScale.dispose();
    for (const weight of (this.#parts.borrowed ? this.#adapter : this.#parts.weights).values())
      weight.dispose();
  }

  *#passes(texts: readonly EncoderText[]): Generator<Pass> {
    for (const [i, { text, kind }] of texts.entries()) {
      if (typeof text !== "string")
        throw new InputError(`Text ${i} is of type ${typeof text}. Give a string.`);
      if (kind !== "query" && kind !== "passage")
        throw new InputError(`Text ${i} has the kind "${kind}". Use "query" or "passage".`);
    }
    const tokenize = ({ text, kind }: EncoderText) => ({
      ids: this.#parts.tokenizer.encode(this.prefixes[kind] + text),
    });
    const berts = texts.map(({ kind }) => this.#berts[kind]);
    let start = 0;
    for (const [i, bert] of berts.entries()) {
      if (berts[i + 1] === bert) continue;
      for (const batch of batchesOf(texts.slice(start, i + 1), tokenize)) yield { bert, batch };
      start = i + 1;
    }
  }

  async #yieldAndCheck(signal: AbortSignal | undefined): Promise<void> {
    await yieldToEventLoop(signal);
    if (this.#disposed) throw new Error(`The encoder ${this.name} was used after it was disposed of.`);
  }

  /** The batch's vectors, end to end. */
  #forward({ bert, batch }: Pass, signal: AbortSignal | undefined): Promise<Float32Array> {
    return runBatch(
      bert,
      batch,
      (hidden) => pool(bert, hidden, batch),
      () => this.#yieldAndCheck(signal),
    );
  }
}
