import type { Kernel } from "../kernel.js";
import { type Format, QUAD_ELEMENT, quadReader } from "./quads.js";

/** What a product's pipeline is specialised for. With `lowRank`, `thin` times `wide` is added. */
export type ProductForm = [
  left: Format,
  right: Format,
  transposeLeft: boolean,
  transposeRight: boolean,
  lowRank: boolean,
];

/**
 * Defines `NAMEBlock(at, k)`: the factor's 4 by 4 values from place `at` of the result's rows or
 * columns, and from `k` along the sum, which is the block's first index. Outside the factor they are zeros.
 */
function blockReader(
  name: string,
  format: Format,
  extent: string,
  depth: string,
  rowsAreDepth: boolean,
): string {
  const [row, rows, column, columns] = rowsAreDepth ? ["k", depth, "at", extent] : ["at", extent, "k", depth];
  return `
    ${quadReader(name, format)}
    fn ${name}Block(at: u32, k: u32) -> mat4x4f {
      var block: mat4x4f;
      for (var i = 0u; i < 4; i++) {
        if (${row} + i < args.${rows} && ${column} < args.${columns}) {
          let start = args.${name}Start + (${row} + i) * args.${name}Stride + ${column};
          block[i] = ${name}Quad(start, args.${columns} - ${column});
        }
      }
      return ${rowsAreDepth ? "block" : "transpose(block)"};
    }`;
}

/**
 * What both products share: `leftAt` and `rightAt` give blocks up to `fullDepth()`, and `store`
 * finishes four results. The low-rank term continues the sum, as [left, thin] times [right; wide].
 */
export function productBase([left, right, transposeLeft, transposeRight, lowRank]: ProductForm): Omit<
  Kernel,
  "name"
> {
  const joined = (main: string, extra: string): string => `
    fn ${main}At(at: u32, k: u32) -> mat4x4f {
      ${lowRank ? `if (k >= paddedDepth()) { return ${extra}Block(at, k - paddedDepth()); }` : ""}
      return ${main}Block(at, k);
    }`;
  const windows = ["left", "right", "thin", "wide", "out"].flatMap((name) => [
    `${name}Start`,
    `${name}Stride`,
  ]);
  const whole = ["rows", "columns", "depth", "rank", "hasBias", "hasAddend", "accumulates", ...windows];
  return {
    reads: {
      left: QUAD_ELEMENT[left],
      right: QUAD_ELEMENT[right],
      thin: "f32",
      wide: "f32",
      bias: "f32",
      addend: "f32",
    },
    writes: { out: "f32" },
    args: { scale: "f32", ...Object.fromEntries(whole.map((name) => [name, "u32" as const])) },
    code: `
      ${blockReader("left", left, "rows", "depth", transposeLeft)}
      ${blockReader("right", right, "columns", "depth", !transposeRight)}
      ${blockReader("thin", "ragged", "rows", "rank", false)}
      ${blockReader("wide", "ragged", "columns", "rank", transposeRight)}
      fn paddedDepth() -> u32 { return (args.depth + 3) / 4 * 4; }
      fn fullDepth() -> u32 { return paddedDepth() + args.rank; }
      ${joined("left", "thin")}
      ${joined("right", "wide")}

      fn store(row: u32, first: u32, sums: vec4f) {
        for (var i = 0u; i < 4; i++) {
          if (row >= args.rows || first + i >= args.columns) { return; }
          let column = args.outStart + first + i;
          let at = row * args.outStride + column;
          var value = args.scale * sums[i];
          if (args.hasBias != 0) { value += bias[column]; }
          if (args.hasAddend != 0) { value += addend[at]; }
          if (args.accumulates != 0) { value += out[at]; }
          out[at] = value;
        }
      }`,
  };
}
