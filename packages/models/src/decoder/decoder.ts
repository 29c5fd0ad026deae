import type { Tensor1D, Variable, Weight } from "@proj/tensor";
import { type JointModule, joinLinears } from "../weights/join-linears.js";
import { gatherStage, type Linear, type Stage, type Weights } from "../weights/stage.js";
import type { DecoderConfig } from "./config.js";
import { EMBEDDING, HEAD, jointModules } from "./layout.js";

export interface Layer
  extends Required<Stage>,
    Record<"queryKeyValue" | "out" | "gateAndUp" | "down", Linear> {
  attentionNorm: Tensor1D;
  feedForwardNorm: Tensor1D;
  queryNorm?: Tensor1D;
  keyNorm?: Tensor1D;
}

export interface Decoder {
  config: DecoderConfig;
  embedding: Stage & { table: Weight };
  layers: Layer[];
  head: Stage & Linear & { norm: Tensor1D };
  /** How many layers, from the bottom, no trained weight can affect. */
  fixedLayers: number;
}

/** Arranges named weights into a decoder, which borrows them. `disposeDecoder` frees what it adds. */
export function assembleDecoder(config: DecoderConfig, weights: Weights, loraScale = 1): Decoder {
  const stage = () => gatherStage(weights, loraScale);
  const joinable = jointModules(config);
  const layers = Array.from({ length: config.layers }, (_, i): Layer => {
    const own = stage();
    const { trained, joints, get, linear } = own;
    const joint = (place: number): Linear =>
      joinLinears(own, joinable[2 * i + place] as JointModule, loraScale);
    const path = `model.layers.${i}`;
    return {
      trained,
      joints,
      attentionNorm: get(`${path}.input_layernorm.weight`),
      queryKeyValue: joint(0),
      queryNorm: get(`${path}.self_attn.q_norm.weight`),
      keyNorm: get(`${path}.self_attn.k_norm.weight`),
      out: linear(`${path}.self_attn.o_proj`),
      feedForwardNorm: get(`${path}.post_attention_layernorm.weight`),
      gateAndUp: joint(1),
      down: linear(`${path}.mlp.down_proj`),
    };
  });
  const bottom = stage();
  const top = stage();
  const embedding = { trained: bottom.trained, table: bottom.get<Weight>(EMBEDDING) };
  const head = {
    trained: top.trained,
    norm: top.get<Tensor1D>("model.norm.weight"),
    ...top.linear(HEAD, config.tiedHead ? EMBEDDING : undefined),
  };
  const lowest = embedding.trained.size > 0 ? 0 : layers.findIndex(({ trained }) => trained.size > 0);
  return { config, embedding, layers, head, fixedLayers: lowest < 0 ? layers.length : lowest };
}

export function disposeDecoder({ layers }: Decoder): void {
  for (const { joints } of layers) for (const joint of joints) joint.dispose();
}

export function trainedWeights({ embedding, layers, head }: Decoder): Variable[] {
  return [embedding, ...layers, head].flatMap(({ trained }) => [...trained.values()]);
}
