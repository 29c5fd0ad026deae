import { ops, type Tensor2D } from "@proj/tensor";
import type { Linear } from "../weights/stage.js";
import { wantedRows } from "./cores/wanted-rows.js";
import type { BoundBlock, Layer } from "./decoder.js";
import type { DecoderConfig, LayerPass } from "./design.js";

/** The results of a layer's costly ops. Given these, its backward pass repeats only the cheap ones. */
export interface Activations {
  mixerIn: Tensor2D;
  mixed?: Tensor2D;
  mixerOut: Tensor2D;
  feedForwardIn: Tensor2D;
  /** Is absent where the last product gives `output` itself. */
  feedForwardOut?: Tensor2D;
  output: Tensor2D;
}

/** Runs a layer's two blocks, as `design.ts` describes them. */
export function runLayer(
  { joints, mixer, feedForward }: Layer,
  { normEpsilon, blockScale }: DecoderConfig,
  input: Tensor2D,
  pass: LayerPass,
  known: Partial<Activations> = {},
): Activations {
  const { linear, rmsNorm, multiply } = ops();
  const project = (x: Tensor2D, { weight, bias, lora }: Linear, known?: Tensor2D, residual?: Tensor2D) =>
    linear(x, weight, { bias, lora, known, residual });
  const open = (block: BoundBlock, stream: Tensor2D, known?: Tensor2D): Tensor2D =>
    project(rmsNorm(stream, block.gain, normEpsilon), block.input, known);
  /** The result of the block's last product, and the stream after it. */
  function close(block: BoundBlock, x: Tensor2D, stream: Tensor2D, known?: Tensor2D): [Tensor2D, Tensor2D] {
    const product = project(x, block.output, known, block.isNormedOrScaled ? undefined : stream);
    if (!block.isNormedOrScaled) return [product, product];
    const result = block.gainAfter ? rmsNorm(product, block.gainAfter, normEpsilon) : product;
    return [product, multiply(result, blockScale, stream)];
  }
  for (const joint of joints) joint.refresh();

  const mixerIn = open(mixer, input, known.mixerIn);
  const mixed = mixer.runCore(mixerIn, pass, known.mixed);
  const [mixerOut, middle] = close(mixer, mixed, wantedRows(input, pass), known.mixerOut);

  const feedForwardIn = open(feedForward, middle, known.feedForwardIn);
  const knownOut = feedForward.isNormedOrScaled ? known.feedForwardOut : known.output;
  const [feedForwardOut, output] = close(
    feedForward,
    feedForward.runCore(feedForwardIn, pass),
    middle,
    knownOut,
  );

  const activations: Activations = { mixerIn, mixerOut, feedForwardIn, output };
  if (mixer.isCostly) activations.mixed = mixed;
  if (feedForward.isNormedOrScaled) activations.feedForwardOut = feedForwardOut;
  return activations;
}
