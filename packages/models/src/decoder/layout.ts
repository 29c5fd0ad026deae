import type { JointModule } from "../weights/join-linears.js";
import type { LinearModule } from "../weights/linear-module.js";
import type { DecoderConfig } from "./config.js";

export const EMBEDDING = "model.embed_tokens.weight";
export const HEAD = "lm_head";

export function linearModules(config: DecoderConfig): LinearModule[] {
  const { hiddenSize: hidden, feedForwardSize: wide, layers } = config;
  const queries = config.heads * config.headSize;
  const keys = config.keyHeads * config.headSize;
  const projections: [block: string, name: string, outputs: number, inputs: number][] = [
    ["self_attn", "q_proj", queries, hidden],
    ["self_attn", "k_proj", keys, hidden],
    ["self_attn", "v_proj", keys, hidden],
    ["self_attn", "o_proj", hidden, queries],
    ["mlp", "gate_proj", wide, hidden],
    ["mlp", "up_proj", wide, hidden],
    ["mlp", "down_proj", hidden, wide],
  ];
  const inLayers = Array.from({ length: layers }).flatMap((_, layer) =>
    projections.map(([block, name, outputs, inputs]) => {
      return { path: `model.layers.${layer}.${block}.${name}`, name, layer, outputs, inputs };
    }),
  );
  return [
    ...inLayers,
    { path: HEAD, name: HEAD, layer: layers, outputs: config.vocabularySize, inputs: hidden },
  ];
}

/** For each layer in turn, its queries, keys and values as one module, and its gate and up as another. */
export function jointModules(config: DecoderConfig): JointModule[] {
  const byPath = new Map(linearModules(config).map((module) => [module.path, module]));
  const joint = (block: string, name: string, parts: string[]): JointModule => ({
    path: `${block}.${name}`,
    parts: parts.map((part) => byPath.get(`${block}.${part}`) as LinearModule),
  });
  return Array.from({ length: config.layers }).flatMap((_, layer) => [
    joint(`model.layers.${layer}.self_attn`, "qkv_proj", ["q_proj", "k_proj", "v_proj"]),
    joint(`model.layers.${layer}.mlp`, "gate_up_proj", ["gate_proj", "up_proj"]),
  ]);
}

/** The name and shape of every tensor that a checkpoint of this configuration holds. */
export function weightShapes(config: DecoderConfig): Map<string, number[]> {
  const shapes = new Map([
    [EMBEDDING, [config.vocabularySize, config.hiddenSize]],
    ["model.norm.weight", [config.hiddenSize]],
  ]);
  for (const { path, name, outputs, inputs } of linearModules(config)) {
    if (name !== HEAD || !config.tiedHead) shapes.set(`${path}.weight`, [outputs, inputs]);
    if (config.biased.includes(name)) shapes.set(`${path}.bias`, [outputs]);
  }
  for (let layer = 0; layer < config.layers; layer++) {
    shapes.set(`model.layers.${layer}.input_layernorm.weight`, [config.hiddenSize]);
    shapes.set(`model.layers.${layer}.post_attention_layernorm.weight`, [config.hiddenSize]);
    if (!config.normsHeads) continue;
    shapes.set(`model.layers.${layer}.self_attn.q_norm.weight`, [config.headSize]);
    shapes.set(`model.layers.${layer}.self_attn.k_norm.weight`, [config.headSize]);
  }
  return shapes;
}
