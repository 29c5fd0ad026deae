/**
 * What an architecture says of a checkpoint. A layer is two blocks, each of which is added to the stream:
 *
 *     stream + output(core(inputs(norm(stream))))
 *
 * `inputs` and `output` are linear layers, and so LoRA's targets. The core between them is attention, a convolution or a gate.
 */
import type { Tensor, Tensor1D, Tensor2D } from "@proj/tensor";

export interface LayerPass {
  /** The tokens of a tree that are computed together, one in each row. */
  slots: Int32Array;
  parents: Int32Array;
  /** For each of the model's sets of frequencies, the rows' rotary angles. */
  angles: ReadonlyMap<Float32Array, Tensor2D>;
  /** Where few outputs are wanted, as in the last layer, the other rows give only what later tokens read of them. */
  wanted?: { slots: Int32Array; indices: Int32Array };
  /** Adds the rows of each tensor to a cache, and returns all of it. */
  cached?: <Rows extends Tensor2D[]>(...rows: Rows) => Rows;
}

/**
 * Gives a core its tensors, by their names within the block's module. A tensor that the core derives from them is
 * passed to `own`, and is then freed with the decoder.
 */
interface CoreWeights {
  get<T extends Tensor | undefined>(name: string): T;
  /** What the named norm multiplies by: its stored weight plus `normOffset`. */
  gain(name: string): Tensor1D;
  own<T extends Tensor>(tensor: T): T;
  normEpsilon: number;
}

/** From the result of the block's `inputs` to the input of its `output`. A layer's first core gives only the wanted rows. */
export type RunCore = (projected: Tensor2D, pass: LayerPass, known?: Tensor2D) => Tensor2D;

/**
 * The part of a block between its two linear layers. All but `bind` must be plain data, since a policy's identity
 * includes a hash of these fields.
 */
export interface Core {
  /** The widths of the parts that it reads side by side, and that of its result. */
  inputs: number[];
  width: number;
  shapes: Record<string, number[]>;
  /** Whether its result is kept for the backward pass, and is then given back as `known`. */
  isCostly: boolean;
  /** For each token, the floats in the cache, and those that its backward pass needs at once. */
  floats: { cached: number; backward: number };
  /** The rotary frequencies that it needs angles for. */
  frequencies?: Float32Array;
  bind(weights: CoreWeights): RunCore;
}

/** Names are the checkpoint's own. Norms lie in the layer, and linear layers in its `module`. */
export interface Block {
  norm: string;
  module: string;
  /** One for each of the core's inputs, or one for all of them. */
  inputs: string[];
  core: Core;
  output: string;
  /** A norm of the block's result, before that is added. */
  normAfter?: string;
  biased?: { inputs: boolean; output: boolean };
}

export interface LayerDesign {
  /** The block through which a token sees its ancestors. */
  mixer: Block;
  feedForward: Block;
}

export interface Design {
  layerDesigns: LayerDesign[];
  finalNorm: string;
  normEpsilon: number;
  /** A norm multiplies by its weight plus this. */
  normOffset: number;
  /** These multiply the embedding, each block's result, and the logits. */
  embeddingScale: number;
  blockScale: number;
  logitScale: number;
  tiedHead: boolean;
}

export interface DecoderConfig extends Design {
  vocabularySize: number;
  hiddenSize: number;
  layers: number;
  contextLength: number;
  storedAsBf16: boolean;
  /** The standard deviation of untrained weights. */
  deviation?: number;
}
