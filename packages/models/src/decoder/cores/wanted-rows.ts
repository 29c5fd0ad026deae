import { ops, type Tensor2D } from "@proj/tensor";
import type { LayerPass } from "../design.js";

export function wantedRows(x: Tensor2D, { wanted }: LayerPass): Tensor2D {
  return wanted ? ops().gatherRows([x], wanted.indices) : x;
}
