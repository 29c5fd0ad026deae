import { type Kernel, unroll, variants } from "../kernel.js";
import { attentionBase, BAND, type HeadFormat } from "./attention-base.js";
import { OUTER } from "./quads.js";

/*
 * Attention in tiles, after FlashAttention: no matrix of scores is ever stored. An item is one head
 * of a tile of its own rows, which meets each tile of the other side that the tree lets it see. Thread
 * (y, x) of 8 by 8 first scores own rows 4y.. against other rows 4x.., and then sums columns 4x.. of
 * each slice of 32 for its four own rows. Every vec4f below runs over those four rows.
 */

const THREADS = 64;
const SLICE = 32;

/** How many slices of columns a thread sums. */
export function slicesOf(headSize: number): number {
  return Math.ceil(Math.min(headSize, BAND) / SLICE);
}

const HELPERS = `
  ${OUTER}
  fn scaled(m: mat4x4f, by: vec4f) -> mat4x4f { return mat4x4f(m[0] * by, m[1] * by, m[2] * by, m[3] * by); }
  fn queryStarts(i: u32, head: u32) -> vec4u { return vec4u(${unroll(4, (i) => `queryStart(i + ${i}, head)`, ",")}); }
  fn keyStarts(place: u32, head: u32) -> vec4u { return vec4u(${unroll(4, (i) => `keyStart(place + ${i}, head)`, ",")}); }`;

/** Defines `NAME(own, others)`: the dot products of four rows with four, whose first index is the other row. */
function dots(name: string, own: string, other: string): string {
  return `
    fn ${name}(own: vec4u, others: vec4u) -> mat4x4f {
      var sums: mat4x4f;
      for (var d = 0u; d < args.headSize; d += 4) {
        var a: mat4x4f;
        var b: mat4x4f;
        for (var i = 0u; i < 4; i++) {
          a[i] = ${own}Quad(own[i] + d, args.headSize - d);
          b[i] = ${other}Quad(others[i] + d, args.headSize - d);
        }
        sums += transpose(a) * b;
      }
      return sums;
    }`;
}

/** Defines `NAMEStore`, which writes four columns of the own rows from `first` that exist. */
function storer(name: string, side: "query" | "key"): string {
  return `
    fn ${name}Store(first: u32, head: u32, column: u32, sums: mat4x4f) {
      for (var i = 0u; i < 16; i++) {
        if (first + i / 4 < args.${side === "query" ? "queries" : "keys"} && column + i % 4 < args.headSize) {
          ${name}[(${side}Row(first + i / 4) * args.heads + head) * args.headSize + column + i % 4] = sums[i % 4][i / 4];
        }
      }
    }`;
}

const BEGIN = `
  let work = workOf(item);
  let y = thread / 8;
  let x = thread % 8;
  let top = work.index * TILE;
  let own = top + 4 * y;
  let column = work.firstColumn + 4 * x;`;

/** A running softmax over the keys. `score` adds to the first phase, and the others to the second. */
function overKeys(steps: { score?: string; shrink: string; weigh: string }): string {
  return `
    let ownStarts = queryStarts(own, work.head);
    var highest = vec4f(LOWEST);
    var total: vec4f;
    for (var first = 0u; first <= queryPlace(top + TILE - 1); first += TILE) {
      if (!mightSee(top, top + TILE - 1, first)) { continue; }
      let others = keyStarts(first + 4 * x, work.head);
      let products = queryDots(ownStarts, others);
      for (var i = 0u; i < 4; i++) {
        let seen = vec4(${unroll(4, (row) => `sees(own + ${row}, first + 4 * x + i)`, ",")});
        scores[4 * x + i][y] = select(vec4f(HIDDEN), products[i] * args.scale, seen);
      }
      ${steps.score ?? ""}
      workgroupBarrier();
      let count = min(TILE, args.keys - first);
      let before = highest;
      for (var i = 0u; i < count; i++) { highest = max(highest, scores[i][y]); }
      let shrink = exp(before - highest);
      total *= shrink;
      ${steps.shrink}
      for (var i = 0u; i < count; i++) {
        let weight = exp(scores[i][y] - highest);
        let start = keyStart(first + i, work.head) + column;
        total += weight;
        ${steps.weigh}
      }
      workgroupBarrier();
    }`;
}

export const treeAttention = variants((format: HeadFormat, slices: number): Kernel => {
  const base = attentionBase(format, ["query", "key", "value"]);
  return {
    ...base,
    name: "tree attention",
    threads: THREADS,
    writes: { out: "f32" },
    code: `
      ${base.code} ${HELPERS} ${dots("queryDots", "query", "key")} ${storer("out", "query")}
      var<workgroup> scores: array<array<vec4f, 8>, TILE>;

      fn run(item: u32, thread: u32) {
        ${BEGIN}
        ${unroll(slices, (s) => `var sums${s}: mat4x4f;`)}
        ${overKeys({
          shrink: unroll(slices, (s) => `sums${s} = scaled(sums${s}, shrink);`),
          weigh: unroll(slices, (s) => `sums${s} += outer(weight, valueQuad(start + ${s * SLICE}, 4));`),
        })}
        ${unroll(slices, (s) => `outStore(own, work.head, column + ${s * SLICE}, scaled(sums${s}, 1 / total));`)}
      }`,
  };
});

/**
 * With p the softmax and slope = dOut · value, a query's gradient is the sum of p (slope - mean) key.
 * The mean slope is known only at the end, so the two terms are summed apart. For the keys' kernel, it
 * leaves the logarithm of each softmax's total, and that mean.
 */
export const queryGradient = variants((format: HeadFormat, slices: number): Kernel => {
  const base = attentionBase(format, ["query", "key", "value", "dOut"]);
  const eachSlice = (line: (s: number) => string): string => unroll(slices, line);
  return {
    ...base,
    name: "tree attention backward, queries",
    threads: THREADS,
    writes: { dQuery: "f32", summaries: "vec2f" },
    code: `
      ${base.code} ${HELPERS} ${storer("dQuery", "query")}
      ${dots("queryDots", "query", "key")} ${dots("slopeDots", "dOut", "value")}
      var<workgroup> scores: array<array<vec4f, 8>, TILE>;
      var<workgroup> slopes: array<array<vec4f, 8>, TILE>;

      fn run(item: u32, thread: u32) {
        ${BEGIN}
        ${eachSlice((s) => `var plain${s}: mat4x4f; var sloped${s}: mat4x4f;`)}
        var slopeTotal: vec4f;
        ${overKeys({
          score: `
            let tileSlopes = slopeDots(ownStarts, others);
            ${unroll(4, (i) => `slopes[4 * x + ${i}][y] = tileSlopes[${i}];`)}`,
          shrink: `
            slopeTotal *= shrink;
            ${eachSlice((s) => `plain${s} = scaled(plain${s}, shrink); sloped${s} = scaled(sloped${s}, shrink);`)}`,
          weigh: `
            let slope = weight * slopes[i][y];
            slopeTotal += slope;
            ${eachSlice((s) => `let quad${s} = keyQuad(start + ${s * SLICE}, 4);`)}
            ${eachSlice((s) => `plain${s} += outer(weight, quad${s}); sloped${s} += outer(slope, quad${s});`)}`,
        })}
        let mean = slopeTotal / total;
        ${eachSlice((s) => `let sums${s} = scaled(sloped${s} - scaled(plain${s}, mean), args.scale / total);`)}
        ${eachSlice((s) => `dQueryStore(own, work.head, column + ${s * SLICE}, sums${s});`)}
        if (work.firstColumn == 0 && x < 4 && own + x < args.queries) {
          summaries[(own + x) * args.heads + work.head] = vec2f(highest[x] + log(total[x]), mean[x]);
        }
      }`,
  };
});

/** Here the own rows are keys. Each head of the queries has columns of its own in the results. */
export const keyGradient = variants((format: HeadFormat, slices: number): Kernel => {
  const base = attentionBase(format, ["query", "key", "value", "dOut"]);
  const eachSlice = (line: (s: number) => string): string => unroll(slices, line);
  return {
    ...base,
    name: "tree attention backward, keys",
    threads: THREADS,
    reads: { ...base.reads, summaries: "vec2f" },
    writes: { dKey: "f32", dValue: "f32" },
    code: `
      ${base.code} ${HELPERS} ${storer("dKey", "key")} ${storer("dValue", "key")}
      ${dots("keyDots", "key", "query")} ${dots("slopeDots", "value", "dOut")}
      var<workgroup> weights: array<array<vec4f, 8>, TILE>;
      var<workgroup> dScores: array<array<vec4f, 8>, TILE>;

      fn run(item: u32, thread: u32) {
        ${BEGIN}
        let ownStarts = keyStarts(own, work.head);
        ${eachSlice((s) => `var keySums${s}: mat4x4f; var valueSums${s}: mat4x4f;`)}
        for (var first = 0u; first < args.queries; first += TILE) {
          if (!mightSee(first, first + TILE - 1, top)) { continue; }
          let others = queryStarts(first + 4 * x, work.head);
          let products = keyDots(ownStarts, others);
          let slopes = slopeDots(ownStarts, others);
          for (var i = 0u; i < 4; i++) {
            let other = first + 4 * x + i;
            let summary = summaries[min(other, args.queries - 1) * args.heads + work.head];
            let seen = vec4(${unroll(4, (row) => `sees(other, own + ${row})`, ",")});
            let weight = exp(select(vec4f(HIDDEN), products[i] * args.scale - summary.x, seen));
            weights[4 * x + i][y] = weight;
            dScores[4 * x + i][y] = weight * (slopes[i] - summary.y) * args.scale;
          }
          workgroupBarrier();
          for (var i = 0u; i < min(TILE, args.queries - first); i++) {
            let start = queryStart(first + i, work.head) + column;
            ${eachSlice((s) => `keySums${s} += outer(dScores[i][y], queryQuad(start + ${s * SLICE}, 4));`)}
            ${eachSlice((s) => `valueSums${s} += outer(weights[i][y], dOutQuad(start + ${s * SLICE}, 4));`)}
          }
          workgroupBarrier();
        }
        ${eachSlice((s) => `dKeyStore(own, work.head, column + ${s * SLICE}, keySums${s});`)}
        ${eachSlice((s) => `dValueStore(own, work.head, column + ${s * SLICE}, valueSums${s});`)}
      }`,
  };
});

/** Adds up the heads of the queries that share a head of the keys. An item is a value of the result. */
export const FOLD_HEADS: Kernel = {
  name: "fold heads",
  reads: { byHead: "f32" },
  writes: { out: "f32" },
  args: { heads: "u32", keyHeads: "u32", headSize: "u32" },
  code: `
    fn run(item: u32) {
      let sharing = args.heads / args.keyHeads;
      let start = item / args.headSize * sharing * args.headSize + item % args.headSize;
      var sum = 0f;
      for (var i = 0u; i < sharing; i++) { sum += byHead[start + i * args.headSize]; }
      out[item] = sum;
    }`,
};
