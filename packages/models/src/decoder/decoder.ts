import { ops, type Tensor, type Tensor1D, type Tensor2D, tf, type Variable, type Weight } from "@proj/tensor";
import { joinLinears } from "../weights/join-linears.js";
import { Joint } from "../weights/joint.js";
import { gatherStage, type Linear, type Stage, type StageWeights, type Weights } from "../weights/stage.js";
import type { Block, DecoderConfig, RunCore } from "./design.js";
import { blockModules, EMBEDDING, HEAD, isNormedOrScaled, layerPath } from "./layout.js";

/** A block with its weights. */
export interface BoundBlock {
  gain: Tensor1D;
  input: Linear;
  runCore: RunCore;
  isCostly: boolean;
  output: Linear;
  isNormedOrScaled: boolean;
  gainAfter?: Tensor1D;
}

export interface Layer extends Required<Stage> {
  mixer: BoundBlock;
  feedForward: BoundBlock;
}

export interface Decoder {
  config: DecoderConfig;
  embedding: Stage & { table: Weight };
  layers: Layer[];
  head: Required<Stage> & Linear & { gain: Tensor1D };
  /** How many layers, from the bottom, no trained weight can affect. */
  fixedLayers: number;
  /**
   * Tensors that the cores derived from their weights, such as a convolution's rearranged taps. The decoder owns
   * them.
   */
  derived: Tensor[];
}

/** Arranges named weights into a decoder, which borrows them. `disposeDecoder` frees what it adds. */
export function assembleDecoder(config: DecoderConfig, weights: Weights, loraScale = 1): Decoder {
  const derived: Tensor[] = [];

  function gainOf({ get, joints }: StageWeights, path: string): Tensor1D {
    const [name, tensor] = [`${path}.weight`, get<Tensor1D>(`${path}.weight`)];
    if (config.normOffset === 0) return tensor;
    const joint = new Joint([{ name, tensor, top: 0, left: 0 }], tensor.shape, config.normOffset);
    joints.push(joint);
    return joint.tensor as Tensor1D;
  }

  function bind(block: Block, layer: number, stage: StageWeights): BoundBlock {
    const [path, within] = [layerPath(layer), `${layerPath(layer)}.${block.module}`];
    const { input, output } = blockModules(block, layer, config);
    return {
      gain: gainOf(stage, `${path}.${block.norm}`),
      input: input.parts.length > 1 ? joinLinears(stage, input, loraScale) : stage.linear(input.path),
      runCore: block.core.bind({
        get: (name) => stage.get(`${within}.${name}`),
        gain: (name) => gainOf(stage, `${within}.${name}`),
        own(tensor) {
          derived.push(tensor);
          return tensor;
        },
        normEpsilon: config.normEpsilon,
      }),
      isCostly: block.core.isCostly,
      output: stage.linear(output.path),
      isNormedOrScaled: isNormedOrScaled(block, config),
      gainAfter: block.normAfter === undefined ? undefined : gainOf(stage, `${path}.${block.normAfter}`),
    };
  }

  const layers = config.layerDesigns.map(({ mixer, feedForward }, i): Layer => {
    const stage = gatherStage(weights, loraScale);
    const { trained, joints } = stage;
    return { trained, joints, mixer: bind(mixer, i, stage), feedForward: bind(feedForward, i, stage) };
  });
  const [bottom, top] = [gatherStage(weights, loraScale), gatherStage(weights, loraScale)];
  const embedding = { trained: bottom.trained, table: bottom.get<Weight>(EMBEDDING) };
  const head = {
    trained: top.trained,
    joints: top.joints,
    gain: gainOf(top, `model.${config.finalNorm}`),
    ...top.linear(HEAD, config.tiedHead ? EMBEDDING : undefined),
  };
  const lowest = embedding.trained.size > 0 ? 0 : layers.findIndex(({ trained }) => trained.size > 0);
  return { config, embedding, layers, head, fixedLayers: lowest < 0 ? layers.length : lowest, derived };
}

export function disposeDecoder({ layers, head, derived }: Decoder): void {
  for (const { joints } of [...layers, head]) for (const joint of joints) joint.dispose();
  tf.dispose(derived);
}

export function trainedWeights({ embedding, layers, head }: Decoder): Variable[] {
  return [embedding, ...layers, head].flatMap(({ trained }) => [...trained.values()]);
}

function scaled(compute: () => Tensor2D, factor: number): Tensor2D {
  return factor === 1 ? compute() : tf.tidy(() => ops().multiply(compute(), factor));
}

/** What the first layer reads. */
export function embedTokens({ embedding, config }: Decoder, tokens: Int32Array): Tensor2D {
  return scaled(() => ops().embed(embedding.table, tokens), config.embeddingScale);
}

/** What the head reads, given the last layer's output. The head is linear, so scaling this scales the logits. */
export function headInput({ head, config }: Decoder, stream: Tensor2D): Tensor2D {
  for (const joint of head.joints) joint.refresh();
  return scaled(() => ops().rmsNorm(stream, head.gain, config.normEpsilon), config.logitScale);
}
