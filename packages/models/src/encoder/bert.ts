import { ops, type Tensor1D, type Tensor2D, tf, type Weight } from "@proj/tensor";
import { gatherStage, type Linear, type Stage, type Weights } from "../weights/stage.js";
import type { Batch } from "./batch.js";
import type { EncoderConfig } from "./config.js";
import { EMBEDDING_NORM, modulePath, POSITIONS, TOKEN_TYPES, WORDS } from "./layout.js";

export type Pooling = "mean" | "cls";

interface Norm {
  weight: Tensor1D;
  bias: Tensor1D;
}

type Layer = Record<"query" | "key" | "value" | "out" | "up" | "down", Linear> &
  Record<"attentionNorm" | "feedForwardNorm", Norm>;

/** One stage: the backward pass takes a batch through the whole model. */
export interface Bert extends Stage {
  config: EncoderConfig;
  pooling: Pooling;
  embedding: Record<"words" | "positions" | "tokenTypes", Weight> & { norm: Norm };
  layers: Layer[];
  /** With this weight, an RMS norm gives length 1. It is made once, because a norm's weight must outlive the tape. */
  unitScale: Tensor1D;
}

/** Arranges named weights into an encoder, which borrows them. The caller owns its `unitScale`. */
export function assembleBert(config: EncoderConfig, pooling: Pooling, weights: Weights, loraScale = 1): Bert {
  const { trained, get, linear } = gatherStage(weights, loraScale);
  const norm = (path: string): Norm => ({ weight: get(`${path}.weight`), bias: get(`${path}.bias`) });
  const embedding: Bert["embedding"] = {
    words: get(WORDS),
    positions: get(POSITIONS),
    tokenTypes: get(TOKEN_TYPES),
    norm: norm(EMBEDDING_NORM),
  };
  const layers = Array.from(
    { length: config.layers },
    (_, i): Layer => ({
      query: linear(modulePath(i, "query")),
      key: linear(modulePath(i, "key")),
      value: linear(modulePath(i, "value")),
      out: linear(modulePath(i, "out")),
      attentionNorm: norm(modulePath(i, "attentionNorm")),
      up: linear(modulePath(i, "up")),
      down: linear(modulePath(i, "down")),
      feedForwardNorm: norm(modulePath(i, "feedForwardNorm")),
    }),
  );
  const unitScale = tf.tensor1d(new Float32Array(config.hiddenSize).fill(config.hiddenSize ** -0.5));
  return { trained, config, pooling, embedding, layers, unitScale };
}

function normalize({ config }: Bert, x: Tensor2D, { weight, bias }: Norm): Tensor2D {
  return ops().layerNorm(x, weight, bias, config.normEpsilon);
}

export function embedTokens(bert: Bert, { tokens, positions, types }: Batch): Tensor2D {
  const { embed } = ops();
  const { embedding } = bert;
  const typed = tf.add(embed(embedding.words, tokens), embed(embedding.tokenTypes, types));
  return normalize(bert, tf.add(typed, embed(embedding.positions, positions)), embedding.norm);
}

/** One BERT block: attention, then a GELU network, each added to the stream and then layer-normed. */
export function runLayer(bert: Bert, layer: Layer, input: Tensor2D, { slots, parents }: Batch): Tensor2D {
  const { linear, attention, gelu } = ops();
  const project = (x: Tensor2D, { weight, bias, lora }: Linear, residual?: Tensor2D) =>
    linear(x, weight, { bias, lora, residual });

  const attended = attention(
    project(input, layer.query),
    project(input, layer.key),
    project(input, layer.value),
    {
      headSize: bert.config.headSize,
      slots,
      parents,
    },
  );
  const middle = normalize(bert, project(attended, layer.out, input), layer.attentionNorm);
  return normalize(bert, project(gelu(project(middle, layer.up)), layer.down, middle), layer.feedForwardNorm);
}

/** One unit vector for each text. */
export function pool(
  { config, pooling, unitScale }: Bert,
  hidden: Tensor2D,
  { firsts, lasts, parents }: Batch,
): Tensor2D {
  const { attention, gatherRows, rmsNorm } = ops();
  const width = config.hiddenSize;
  // A query of zeros weighs its keys equally. Unlike a product with a mask, it sums in an order that no other text affects.
  const pooled =
    pooling === "cls"
      ? gatherRows([hidden], firsts)
      : attention(tf.zeros([lasts.length, width]), hidden, hidden, {
          headSize: width,
          slots: lasts,
          parents,
        });
  return rmsNorm(pooled, unitScale, 1e-24);
}

/** Takes a batch through the model with no tape, and gives the values that `head` makes of its last layer. */
export async function runBatch(
  bert: Bert,
  batch: Batch,
  head: (hidden: Tensor2D) => Tensor2D,
  pause: () => Promise<void>,
): Promise<Float32Array> {
  await pause();
  let stream = tf.tidy(() => embedTokens(bert, batch));
  const advance = (step: (input: Tensor2D) => Tensor2D): void => {
    const input = stream;
    stream = tf.tidy(() => step(input));
    input.dispose();
  };
  try {
    for (const layer of bert.layers) {
      await pause();
      advance((input) => runLayer(bert, layer, input, batch));
    }
    advance(head);
    return await stream.data<"float32">();
  } finally {
    stream.dispose();
  }
}
