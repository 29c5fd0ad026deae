import { ops } from "@proj/tensor";
import type { Core } from "../design.js";
import { refuse } from "../refuse.js";

/** By transformers' name for the activation. */
const GATES = new Map<string, "swiglu" | "geglu">([
  ["silu", "swiglu"],
  ["gelu_pytorch_tanh", "geglu"],
]);

/** The middle of a feed-forward block: activated gates times the values beside them. */
export function gate(width: number, activation: string): Core & { activation: string } {
  const op = GATES.get(activation) ?? refuse(`uses the activation "${activation}"`);
  return {
    activation,
    inputs: [width, width],
    width,
    shapes: {},
    isCostly: false,
    floats: { cached: 0, backward: 8 * width },
    bind: () => (projected) => ops()[op](projected),
  };
}
