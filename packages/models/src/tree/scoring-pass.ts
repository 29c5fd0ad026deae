import { yieldToEventLoop } from "@proj/core";
import { ops, type Tensor, type Tensor2D, tf } from "@proj/tensor";
import { backpropagate, type Gradients } from "../backpropagate.js";
import { type Decoder, embedTokens, headInput, type Layer } from "../decoder/decoder.js";
import { runLayer } from "../decoder/layer.js";
import { forward } from "./forward.js";
import type { ScoredTree } from "./scored-tree.js";
import { flagsOf, rulingOut } from "./token-set.js";
import { Trace, type TraceView } from "./trace.js";
import { TreePass } from "./tree-pass.js";

/**
 * The forward and backward pass over one micro-batch. TensorFlow.js's tape keeps everything and
 * cannot pause, so each stage gets a tape of its own, and the gradient is handed down by hand.
 */
export class ScoringPass {
  readonly #pass: TreePass;
  /** For each edge, its row in the last layer's output. */
  readonly #rowOfEdge: Int32Array;
  #ownTrace?: Trace;
  #view?: TraceView;
  #hidden?: Tensor2D;
  #scores = new Float32Array();

  constructor(
    readonly decoder: Decoder,
    readonly batch: ScoredTree,
    readonly logitRows: number,
    readonly temperature: number,
    readonly signal?: AbortSignal,
  ) {
    const wanted = Int32Array.from(new Set(batch.edges.map(({ slot }) => slot))).sort();
    const rowOf = new Map(Array.from(wanted, (slot, row) => [slot, row]));
    this.#rowOfEdge = Int32Array.from(batch.edges, ({ slot }) => rowOf.get(slot) as number);
    this.#pass = new TreePass(decoder.config, batch.tree, Int32Array.from(batch.tree.tokens.keys()), wanted);
  }

  /** Whether `score` could take something from this trace. */
  canUse(trace: Trace): boolean {
    return trace.view(this.batch.tree, this.#pass) !== undefined;
  }

  /**
   * Returns each edge's log-probability and entropy, in pairs, reusing what it can of the sampler's trace, `sampled`.
   * Give `keepTokens` if `backward` will follow, so that activations are recorded.
   */
  async score({ sampled, keepTokens }: { sampled?: Trace; keepTokens?: number }): Promise<Float32Array> {
    const { decoder, batch, signal } = this;
    const earlier = sampled?.view(batch.tree, this.#pass);
    if (earlier && sampled?.isCurrent) {
      this.#view = earlier;
      this.#hidden = earlier.output(decoder.layers.length - 1);
    } else {
      this.#ownTrace = keepTokens === undefined ? undefined : new Trace(decoder, batch.tree, keepTokens);
      this.#hidden = await forward(decoder, this.#pass, { trace: this.#ownTrace, earlier, signal });
      this.#view = this.#ownTrace?.view(batch.tree, this.#pass);
    }

    const known = batch.edges.map((edge) => this.#view?.sampled(edge, this.temperature));
    if (known.every((scores) => scores !== undefined)) {
      this.#scores = new Float32Array(known.flatMap(({ logprob, entropy }) => [logprob, entropy]));
      return this.#scores;
    }
    const chunks: Tensor2D[] = [];
    try {
      for (const [start, end] of this.#chunks()) {
        await yieldToEventLoop(signal);
        chunks.push(tf.tidy(() => this.#headOver(start, end)(this.#hidden as Tensor2D)));
      }
      // Read together, they make a GPU's queue run dry once, and not after each chunk.
      const values = await Promise.all(chunks.map((chunk) => chunk.data()));
      this.#scores = Float32Array.from(values.flatMap((pairs) => [...pairs]));
      return this.#scores;
    } finally {
      tf.dispose(chunks);
    }
  }

  /** Adds to `sums` the gradient that follows from `dScores`, which is laid out as the scores are. */
  async backward(dScores: Float32Array, sums: Gradients): Promise<void> {
    const { config, embedding, layers, head, fixedLayers } = this.decoder;
    const view = this.#view as TraceView;
    const embed = (): Tensor2D => embedTokens(this.decoder, this.#pass.tokens);
    let dStream: Tensor | undefined;
    const replace = (next: () => Tensor): void => {
      const previous = dStream;
      dStream = tf.tidy(next);
      previous?.dispose();
    };
    try {
      for (const [start, end] of this.#chunks()) {
        await yieldToEventLoop(this.signal);
        replace(() => {
          const chunk = (pairs: Float32Array) =>
            tf.tensor2d(pairs.subarray(2 * start, 2 * end), [end - start, 2]);
          const run = this.#headOver(start, end, chunk(this.#scores));
          const dHidden = backpropagate(head, run, this.#hidden, chunk(dScores), sums);
          return dStream ? tf.add(dStream, dHidden) : dHidden;
        });
      }
      for (let i = layers.length - 1; i >= fixedLayers; i--) {
        await yieldToEventLoop(this.signal);
        replace(() => {
          const layer = layers[i] as Layer;
          const known = view.activations(i);
          const run = (x: Tensor2D) => runLayer(layer, config, x, this.#pass.forLayer(i), known).output;
          return backpropagate(layer, run, i > 0 ? view.output(i - 1) : embed(), dStream as Tensor, sums);
        });
      }
      if (embedding.trained.size > 0)
        replace(() => backpropagate(embedding, embed, undefined, dStream as Tensor, sums));
    } finally {
      dStream?.dispose();
    }
  }

  dispose(): void {
    this.#pass.dispose();
    this.#ownTrace?.dispose();
    this.#hidden?.dispose();
  }

  /** Runs of edges, short enough that their logits stay small. */
  *#chunks(): Iterable<[start: number, end: number]> {
    const count = this.batch.edges.length;
    const step = Math.ceil(count / Math.ceil(count / this.logitRows));
    for (let start = 0; start < count; start += step) yield [start, Math.min(count, start + step)];
  }

  /** The head for a run of edges. Its offsets are made here, since the backward pass needs them after the tape's scope ends. */
  #headOver(start: number, end: number, known?: Tensor2D): (hidden: Tensor2D) => Tensor2D {
    const { gatherRows, scoreTokens } = ops();
    const { head, config } = this.decoder;
    const edges = this.batch.edges.slice(start, end);
    const flags = edges.map(({ allowed }) => (allowed ? flagsOf(allowed) : undefined));
    const options = {
      tokens: Int32Array.from(edges, ({ token }) => token),
      temperature: this.temperature,
      lora: head.lora,
      offsets: rulingOut(flags, config.vocabularySize),
      known,
    };
    return (hidden) => {
      const rows = gatherRows([hidden], this.#rowOfEdge.subarray(start, end));
      return scoreTokens(headInput(this.decoder, rows), head.weight, options);
    };
  }
}
