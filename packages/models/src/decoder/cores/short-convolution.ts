import { ops, type Tensor, type Tensor1D, type Tensor2D, tf } from "@proj/tensor";
import type { Core, RunCore } from "../design.js";
import { wantedRows } from "./wanted-rows.js";

/** The checkpoint's [channels, 1, taps] as one row for each tap. */
function rowsOfTaps(weight: Tensor): Tensor2D {
  const [width, , taps] = weight.shape as [number, number, number];
  const places = new Int32Array(weight.size).map((_, i) => (i % width) * taps + Math.floor(i / width));
  return tf.reshape(ops().gatherRows([tf.reshape(weight, [weight.size, 1]) as Tensor2D], places), [
    taps,
    width,
  ]);
}

/**
 * LFM2's mixer: `C * convolution(B * x)`, from B, C and x side by side. Each channel has taps of its own. The last tap
 * weighs the token itself, the one before it the token's parent, and so on, so a branch never reads another branch.
 * The cache holds `B * x` for every token, since any of them may become a parent.
 */
export function shortConvolution(design: { width: number; taps: number; hasBias: boolean }): Core {
  const { width, taps, hasBias } = design;
  return {
    inputs: [width, width, width],
    width,
    shapes: { "conv.weight": [width, 1, taps], ...(hasBias && { "conv.bias": [width] }) },
    isCostly: false,
    floats: { cached: width, backward: (14 + 6 * taps) * width },
    bind({ get, own }): RunCore {
      const [weight, bias] = [get<Tensor>("conv.weight"), get<Tensor1D | undefined>("conv.bias")];
      const frozenTaps = weight instanceof tf.Variable ? undefined : own(tf.tidy(() => rowsOfTaps(weight)));
      const beforeTheRoot = own(tf.zeros([1, width]) as Tensor2D);
      return (projected, pass) => {
        const { splitHeads, multiply, gatherRows } = ops();
        const [inGate, outGate, x] = splitHeads(projected, { heads: 1, keyHeads: 1, headSize: width });
        const gated = multiply(inGate, x);
        const [history] = pass.cached?.(gated) ?? [gated];
        const tapRows = frozenTaps ?? rowsOfTaps(weight);
        let sources = (pass.wanted ?? pass).slots;
        const repeated = (rows: Tensor2D, row: number): Tensor2D =>
          gatherRows([rows], new Int32Array(sources.length).fill(row));

        let sum = bias && repeated(tf.reshape(bias, [1, width]), 0);
        for (let tap = taps - 1; tap >= 0; tap--) {
          const earlier = gatherRows(
            [beforeTheRoot, history],
            sources.map((slot) => slot + 1),
          );
          sum = multiply(earlier, repeated(tapRows, tap), sum);
          sources = sources.map((slot) => pass.parents[slot] ?? -1);
        }
        return multiply(wantedRows(outGate, pass), sum as Tensor2D);
      };
    },
  };
}
