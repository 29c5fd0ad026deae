/** The names and sizes that follow from a decoder's design. */
import { sum } from "@proj/core";
import type { JointModule } from "../weights/join-linears.js";
import type { LinearModule } from "../weights/linear-module.js";
import type { Block, DecoderConfig, LayerDesign } from "./design.js";

export const EMBEDDING = "model.embed_tokens.weight";
export const HEAD = "lm_head";

export const layerPath = (layer: number): string => `model.layers.${layer}`;
const blocksOf = ({ mixer, feedForward }: LayerDesign): Block[] => [mixer, feedForward];

/** Whether a block's result is normed or scaled before it is added, so that its last product cannot add it. */
export function isNormedOrScaled({ normAfter }: Block, { blockScale }: DecoderConfig): boolean {
  return normAfter !== undefined || blockScale !== 1;
}

/** A block's linear layers. Those that read its input are computed as one. */
export function blockModules(
  block: Block,
  layer: number,
  { hiddenSize }: DecoderConfig,
): { input: JointModule; output: LinearModule } {
  const { core, inputs } = block;
  const within = `${layerPath(layer)}.${block.module}`;
  const module = (name: string, outputs: number, inputs: number): LinearModule => {
    return { path: `${within}.${name}`, name, layer, outputs, inputs };
  };
  const widths = inputs.length === 1 ? [sum(core.inputs)] : core.inputs;
  const parts = inputs.map((name, i) => module(name, widths[i] as number, hiddenSize));
  return {
    input: { path: `${within}.${inputs.join("+")}`, parts },
    output: module(block.output, hiddenSize, core.width),
  };
}

function allBlocks(config: DecoderConfig): (ReturnType<typeof blockModules> & Pick<Block, "biased">)[] {
  return config.layerDesigns.flatMap((design, layer) =>
    blocksOf(design).map((block) => ({ ...blockModules(block, layer, config), biased: block.biased })),
  );
}

export function linearModules(config: DecoderConfig): LinearModule[] {
  return [
    ...allBlocks(config).flatMap(({ input, output }) => [...input.parts, output]),
    {
      path: HEAD,
      name: HEAD,
      layer: config.layers,
      outputs: config.vocabularySize,
      inputs: config.hiddenSize,
    },
  ];
}

export function jointModules(config: DecoderConfig): JointModule[] {
  return allBlocks(config).flatMap(({ input }) => (input.parts.length > 1 ? input : []));
}

/** The name and shape of every tensor that a checkpoint of this configuration holds. */
export function weightShapes(config: DecoderConfig): Map<string, number[]> {
  const { vocabularySize, hiddenSize } = config;
  const shapes = new Map([
    [EMBEDDING, [vocabularySize, hiddenSize]],
    [`model.${config.finalNorm}.weight`, [hiddenSize]],
  ]);
  function addLinear({ path, outputs, inputs }: LinearModule, hasBias = false): void {
    shapes.set(`${path}.weight`, [outputs, inputs]);
    if (hasBias) shapes.set(`${path}.bias`, [outputs]);
  }
  for (const { input, output, biased } of allBlocks(config)) {
    for (const part of input.parts) addLinear(part, biased?.inputs);
    addLinear(output, biased?.output);
  }
  if (!config.tiedHead) shapes.set(`${HEAD}.weight`, [vocabularySize, hiddenSize]);
  for (const [layer, design] of config.layerDesigns.entries()) {
    const [path, blocks] = [layerPath(layer), blocksOf(design)];
    for (const name of blocks.flatMap(({ norm, normAfter }) => (normAfter ? [norm, normAfter] : norm)))
      shapes.set(`${path}.${name}.weight`, [hiddenSize]);
    for (const { module, core } of blocks)
      for (const [name, shape] of Object.entries(core.shapes)) shapes.set(`${path}.${module}.${name}`, shape);
  }
  return shapes;
}

/**
 * The floats that one token needs: in the KV cache, for the layers' outputs, for their other kept activations, and
 * during the backward pass of the largest layer.
 */
export function floatsPerToken(
  config: DecoderConfig,
): Record<"cached" | "outputs" | "kept" | "backward", number> {
  const { hiddenSize: hidden, layerDesigns } = config;
  const byLayer = (floats: (block: Block) => number): number[] =>
    layerDesigns.map((design) => sum(blocksOf(design).map(floats)));
  const normedOrScaledFloats = (block: Block): number => (isNormedOrScaled(block, config) ? hidden : 0);
  const keptBy = ({ core }: Block): number => sum(core.inputs) + (core.isCostly ? core.width : 0);
  return {
    cached: sum(byLayer(({ core }) => core.floats.cached)),
    outputs: layerDesigns.length * hidden,
    kept:
      sum(byLayer(keptBy)) +
      sum(layerDesigns.map(({ feedForward }) => hidden + normedOrScaledFloats(feedForward))),
    backward: Math.max(
      ...byLayer((block) => 6 * hidden + 4 * normedOrScaledFloats(block) + block.core.floats.backward),
    ),
  };
}
