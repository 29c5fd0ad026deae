import { unroll, variants } from "../kernel.js";
import type { Tiles } from "../tiles.js";
import { type ProductForm, productBase } from "./product-base.js";
import { OUTER } from "./quads.js";

/** A row of a staged tile has one quad to spare, which spreads the writes over the memory's banks. */
const pitch = (side: number): number => side / 4 + 1;

type Shape = [rows: number, columns: number, depth: number, threadRows: number, threadColumns: number];

export function shapeOf({ rows, columns, depth, threadRows, threadColumns }: Tiles): Shape {
  return [rows, columns, depth, threadRows, threadColumns];
}

export function tiledProductNeeds([rows, columns, depth, threadRows, threadColumns]: Shape): {
  threads: number;
  sharedBytes: number;
} {
  return {
    threads: (rows / threadRows) * (columns / threadColumns),
    sharedBytes: 16 * depth * (pitch(rows) + pitch(columns)),
  };
}

/** An item is a tile of the result. Both factors pass through workgroup memory, widened to floats. */
export const tiledProduct = variants((form: ProductForm, shape: Shape) => {
  const [rows, columns, depth, threadRows, threadColumns] = shape;
  const base = productBase(form);
  const [down, across] = [threadRows / 4, threadColumns / 4];
  const eachBlock = (line: (i: number, j: number) => string): string =>
    unroll(down, (i) => unroll(across, (j) => line(i, j)));
  const stage = (name: string, side: number, origin: string): string => `
    for (var index = thread; index < ${side / 4} * DEPTH / 4; index += THREADS) {
      let d = index % (DEPTH / 4) * 4;
      let quad = index / (DEPTH / 4);
      let block = ${name}At(${origin} + 4 * quad, k + d);
      ${unroll(4, (i) => `${name}Tile[d + ${i}][quad] = block[${i}];`)}
    }`;
  return {
    ...base,
    name: "tiled product",
    threads: tiledProductNeeds(shape).threads,
    code: `
      ${base.code}
      ${OUTER}
      const ROWS = ${rows}u;
      const DEPTH = ${depth}u;
      const THREADS_DOWN = ${rows / threadRows}u;
      const THREADS_ACROSS = THREADS / THREADS_DOWN;
      var<workgroup> leftTile: array<array<vec4f, ${pitch(rows)}>, DEPTH>;
      var<workgroup> rightTile: array<array<vec4f, ${pitch(columns)}>, DEPTH>;

      fn storeBlock(row: u32, column: u32, sums: mat4x4f) {
        for (var i = 0u; i < 4; i++) { store(row + i, column, sums[i]); }
      }

      fn run(item: u32, thread: u32) {
        let tilesDown = (args.rows + ROWS - 1) / ROWS;
        let top = item % tilesDown * ROWS;
        let first = item / tilesDown * ${columns};
        ${unroll(down, (i) => `let y${i} = thread / THREADS_ACROSS + ${i} * THREADS_DOWN;`)}
        ${unroll(across, (j) => `let x${j} = thread % THREADS_ACROSS + ${j} * THREADS_ACROSS;`)}
        ${eachBlock((i, j) => `var sums${i}${j}: mat4x4f;`)}
        for (var k = 0u; k < fullDepth(); k += DEPTH) {
          ${stage("left", rows, "top")}
          ${stage("right", columns, "first")}
          workgroupBarrier();
          for (var d = 0u; d < DEPTH; d++) {
            ${unroll(down, (i) => `let a${i} = leftTile[d][y${i}];`)}
            ${unroll(across, (j) => `let b${j} = rightTile[d][x${j}];`)}
            ${eachBlock((i, j) => `sums${i}${j} += outer(b${j}, a${i});`)}
          }
          workgroupBarrier();
        }
        ${eachBlock((i, j) => `storeBlock(top + 4 * y${i}, first + 4 * x${j}, sums${i}${j});`)}
      }`,
  };
});
