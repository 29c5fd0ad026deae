import type { LinearModule } from "../weights/linear-module.js";
import type { EncoderConfig } from "./config.js";

export const WORDS = "embeddings.word_embeddings.weight";
export const POSITIONS = "embeddings.position_embeddings.weight";
export const TOKEN_TYPES = "embeddings.token_type_embeddings.weight";
export const EMBEDDING_NORM = "embeddings.LayerNorm";

/** The modules of a layer, by their paths within it. */
const MODULES = {
  query: "attention.self.query",
  key: "attention.self.key",
  value: "attention.self.value",
  out: "attention.output.dense",
  attentionNorm: "attention.output.LayerNorm",
  up: "intermediate.dense",
  down: "output.dense",
  feedForwardNorm: "output.LayerNorm",
} as const;

export type Module = keyof typeof MODULES;

export function modulePath(layer: number, module: Module): string {
  return `encoder.layer.${layer}.${MODULES[module]}`;
}

/** The name that `BertModel` has for a tensor. A model with a head adds a prefix, and old ones say gamma and beta. */
export function plainName(name: string): string {
  return name
    .replace(/^bert\./, "")
    .replace(/\.gamma$/, ".weight")
    .replace(/\.beta$/, ".bias");
}

export function linearModules(config: EncoderConfig): LinearModule[] {
  const shapes = weightShapes(config);
  return Array.from({ length: config.layers }).flatMap((_, layer) =>
    (["query", "key", "value", "out", "up", "down"] as const).map((module) => {
      const path = modulePath(layer, module);
      const [outputs, inputs] = shapes.get(`${path}.weight`) as [number, number];
      return { path, name: path.slice(path.lastIndexOf(".") + 1), layer, outputs, inputs };
    }),
  );
}

/** The name and shape of every tensor that the encoder uses. BERT's pooler is not among them. */
export function weightShapes(config: EncoderConfig): Map<string, number[]> {
  const { hiddenSize: hidden, feedForwardSize: wide } = config;
  const shapes = new Map([
    [WORDS, [config.vocabularySize, hidden]],
    [POSITIONS, [config.positions, hidden]],
    [TOKEN_TYPES, [config.tokenTypes, hidden]],
  ]);
  const add = (path: string, shape: number[]) =>
    shapes.set(`${path}.weight`, shape).set(`${path}.bias`, shape.slice(0, 1));
  add(EMBEDDING_NORM, [hidden]);
  for (let layer = 0; layer < config.layers; layer++) {
    for (const module of ["query", "key", "value", "out"] as const)
      add(modulePath(layer, module), [hidden, hidden]);
    add(modulePath(layer, "attentionNorm"), [hidden]);
    add(modulePath(layer, "up"), [wide, hidden]);
    add(modulePath(layer, "down"), [hidden, wide]);
    add(modulePath(layer, "feedForwardNorm"), [hidden]);
  }
  return shapes;
}
