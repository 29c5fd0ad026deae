import { withBlankModel } from "@proj/agents/models";
import shapes from "./shapes.json" with { type: "json" };

/** The sizes in these models' `config.json`. Time and memory depend on nothing else. `tools/trl_step.py` reads them too. */
export const SHAPES = shapes;
export type ShapeName = keyof typeof SHAPES;
export const SHAPE_NAMES = Object.keys(SHAPES) as [ShapeName, ...ShapeName[]];

/** The words of the tokenizer that goes with a shape. */
const WORDS = "time each step of one group on new text with full replies and random rewards";

/** Lends `use` a model folder of this shape, to be loaded with random weights. */
export function withShape<T>(name: ShapeName, use: (folder: string) => Promise<T>): Promise<T> {
  return withBlankModel(SHAPES[name], [WORDS], use);
}
