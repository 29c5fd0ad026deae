import type { Dtype } from "../../safetensors/stored-tensor.js";
import { type Kernel, unroll, variants } from "../kernel.js";

/** With the moves and the result, these make the eight buffers that every device can bind. */
export const GATHER_SOURCES = 6;

/** A move is three words: a row of the result, a source, and a row of that source. An item is a value. */
export const gather = variants((dtype: Dtype): Kernel => {
  const sources = Array.from({ length: GATHER_SOURCES }, (_, i) => [`source${i}`, "u32"]);
  const widened = {
    F32: "bitcast<f32>(word)",
    BF16: "bitcast<f32>((word >> (at % 2 * 16)) << 16)",
    F16: "unpack2x16float(word)[at % 2]",
  }[dtype];
  return {
    name: "gather rows",
    reads: { moves: "u32", ...Object.fromEntries(sources) },
    writes: { out: "f32" },
    args: { width: "u32", stride: "u32", firstMove: "u32" },
    code: `
      fn run(item: u32) {
        let entry = 3 * (args.firstMove + item / args.width);
        let column = item % args.width;
        let at = moves[entry + 2] * args.stride + column;
        var word: u32;
        switch (moves[entry + 1]) {
          ${unroll(GATHER_SOURCES, (i) => `case ${i}: { word = source${i}[at / ${dtype === "F32" ? 1 : 2}]; }`)}
          default: {}
        }
        out[moves[entry] * args.width + column] = ${widened};
      }`,
  };
});

/**
 * The gradient of a gather. `uses[row]` up to `uses[row + 1]` are places in `uses` itself, which
 * hold the rows of `dOut` that were taken from that row. Those from `top` up to `bottom` are bound.
 */
export const SUM_USES: Kernel = {
  name: "gather rows backward",
  reads: { uses: "u32", dOut: "f32" },
  writes: { sums: "f32" },
  args: { width: "u32", firstRow: "u32", top: "u32", bottom: "u32" },
  code: `
    fn run(item: u32) {
      let row = args.firstRow + item / args.width;
      var sum = select(0, sums[item], args.top > 0);
      for (var i = uses[row]; i < uses[row + 1]; i++) {
        let taken = uses[i];
        if (taken >= args.top && taken < args.bottom) { sum += dOut[(taken - args.top) * args.width + item % args.width]; }
      }
      sums[item] = sum;
    }`,
};

/**
 * Makes `count` appends at once. Append i takes the items up to `end i`, and writes from the value `start i` on: first
 * what is left of its `cache`, if any cache `moves`, and then its `rows`.
 */
export const append = variants((count: number, moves: boolean): Kernel => {
  const each = <T extends string>(name: string, type: T): Record<string, T> =>
    Object.fromEntries(Array.from({ length: count }, (_, i) => [`${name}${i}`, type]));
  const one = (i: number): string => `
    if (item < args.end${i}) {
      let at = args.start${i} + item - ${i > 0 ? `args.end${i - 1}` : "0"};
      ${moves ? `if (at < args.cached${i}) { out${i}[at] = cache${i}[at]; return; }` : ""}
      out${i}[at] = rows${i}[at - args.cached${i}];
      return;
    }`;
  return {
    name: "append rows",
    reads: { ...each("rows", "f32"), ...(moves && each("cache", "f32")) },
    writes: each("out", "f32"),
    args: { ...each("start", "u32"), ...each("cached", "u32"), ...each("end", "u32") },
    code: `fn run(item: u32) { ${unroll(count, one)} }`,
  };
});
