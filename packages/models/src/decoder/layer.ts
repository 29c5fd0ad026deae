import { ops, type Tensor1D, type Tensor2D } from "@proj/tensor";
import type { Linear } from "../weights/stage.js";
import type { DecoderConfig } from "./config.js";
import type { Layer } from "./decoder.js";

/** Tokens of a tree that are computed together, one in each row. */
export interface Rows {
  slots: Int32Array;
  angles: Tensor2D;
}

/** The results of a layer's costly ops. Given these, its backward pass repeats only the cheap ones. */
export type Activations = Record<
  "query" | "key" | "value" | "attended" | "middle" | "gate" | "up" | "output",
  Tensor2D
>;

export interface LayerPass {
  rows: Rows;
  parents: Int32Array;
  /** Where few outputs are wanted, as in the last layer, the other rows give only their keys and values. */
  wanted?: Rows & { indices: Int32Array };
  /** Adds the rows' keys and values to a cache, and returns all of it. */
  cached?: (key: Tensor2D, value: Tensor2D) => [keys: Tensor2D, values: Tensor2D];
  known?: Partial<Activations>;
}

/** One Llama block: attention, then SwiGLU, each after an RMS norm and added to the stream. */
export function runLayer(layer: Layer, config: DecoderConfig, input: Tensor2D, pass: LayerPass): Activations {
  const { linear, rmsNorm, rotate, attention, swiglu, gatherRows } = ops();
  const { headSize, normEpsilon } = config;
  const { rows, parents, wanted, known = {} } = pass;
  const project = (x: Tensor2D, { weight, bias, lora }: Linear, known?: Tensor2D, residual?: Tensor2D) =>
    linear(x, weight, { bias, lora, known, residual });
  const position = (x: Tensor2D, norm: Tensor1D | undefined, { angles }: Rows) =>
    rotate(norm ? rmsNorm(x, norm, normEpsilon) : x, angles);
  const narrow = (x: Tensor2D) => (wanted ? gatherRows([x], wanted.indices) : x);

  const normed = rmsNorm(input, layer.attentionNorm, normEpsilon);
  const query = project(narrow(normed), layer.query, known.query);
  const key = project(normed, layer.key, known.key);
  const value = project(normed, layer.value, known.value);
  const placedKey = position(key, layer.keyNorm, rows);
  const [keys, values] = pass.cached?.(placedKey, value) ?? [placedKey, value];
  const attended = attention(position(query, layer.queryNorm, wanted ?? rows), keys, values, {
    headSize,
    slots: (wanted ?? rows).slots,
    parents,
    known: known.attended,
  });
  const middle = project(attended, layer.out, known.middle, narrow(input));

  const normedMiddle = rmsNorm(middle, layer.feedForwardNorm, normEpsilon);
  const gate = project(normedMiddle, layer.gate, known.gate);
  const up = project(normedMiddle, layer.up, known.up);
  const output = project(swiglu(gate, up), layer.down, known.output, middle);
  return { query, key, value, attended, middle, gate, up, output };
}
