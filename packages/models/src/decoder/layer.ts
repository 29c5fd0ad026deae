import { ops, type Tensor2D } from "@proj/tensor";
import type { Linear } from "../weights/stage.js";
import type { DecoderConfig } from "./config.js";
import type { Layer } from "./decoder.js";

/** Tokens of a tree that are computed together, one in each row. */
interface Rows {
  slots: Int32Array;
  angles: Tensor2D;
}

/** The results of a layer's costly ops. Given these, its backward pass repeats only the cheap ones. */
export type Activations = Record<"queryKeyValue" | "attended" | "middle" | "gateAndUp" | "output", Tensor2D>;

export interface LayerPass {
  rows: Rows;
  parents: Int32Array;
  /** Where few outputs are wanted, as in the last layer, the other rows give only their keys and values. */
  wanted?: { slots: Int32Array; indices: Int32Array };
  /** Adds the rows' keys and values to a cache, and returns all of it. */
  cached?: (key: Tensor2D, value: Tensor2D) => [keys: Tensor2D, values: Tensor2D];
  known?: Partial<Activations>;
}

/** One Llama block: attention, then SwiGLU, each after an RMS norm and added to the stream. */
export function runLayer(layer: Layer, config: DecoderConfig, input: Tensor2D, pass: LayerPass): Activations {
  const { linear, rmsNorm, splitHeads, rotate, attention, swiglu, gatherRows } = ops();
  const { heads, keyHeads, headSize, normEpsilon } = config;
  const { rows, parents, wanted, known = {} } = pass;
  const { queryNorm, keyNorm } = layer;
  const project = (x: Tensor2D, { weight, bias, lora }: Linear, known?: Tensor2D, residual?: Tensor2D) =>
    linear(x, weight, { bias, lora, known, residual });
  const narrow = (x: Tensor2D) => (wanted ? gatherRows([x], wanted.indices) : x);
  for (const joint of layer.joints) joint.refresh();

  const normed = rmsNorm(input, layer.attentionNorm, normEpsilon);
  const queryKeyValue = project(normed, layer.queryKeyValue, known.queryKeyValue);
  // Heads that have a norm are turned after it.
  const angles = queryNorm ? undefined : rows.angles;
  let [query, key, value] = splitHeads(queryKeyValue, { heads, keyHeads, headSize, angles });
  if (queryNorm && keyNorm) {
    query = rotate(rmsNorm(query, queryNorm, normEpsilon), rows.angles);
    key = rotate(rmsNorm(key, keyNorm, normEpsilon), rows.angles);
  }
  const [keys, values] = pass.cached?.(key, value) ?? [key, value];
  const { slots } = wanted ?? rows;
  const attended = attention(narrow(query), keys, values, {
    headSize,
    slots,
    parents,
    known: known.attended,
  });
  const middle = project(attended, layer.out, known.middle, narrow(input));

  const normedMiddle = rmsNorm(middle, layer.feedForwardNorm, normEpsilon);
  const gateAndUp = project(normedMiddle, layer.gateAndUp, known.gateAndUp);
  const output = project(swiglu(gateAndUp), layer.down, known.output, middle);
  return { queryKeyValue, attended, middle, gateAndUp, output };
}
