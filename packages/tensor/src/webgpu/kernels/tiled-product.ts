import { unroll, variants } from "../kernel.js";
import type { Tiles } from "../tiles.js";
import { type ProductForm, productBase } from "./product-base.js";
import { OUTER } from "./quads.js";

/** A row of a staged tile has one quad to spare, which spreads the writes over the memory's banks. */
const pitch = (side: number): number => side / 4 + 1;

export function tiledProductNeeds(tiles: Tiles): { threads: number; sharedBytes: number } {
  return {
    threads: (tiles.rows / tiles.threadRows) * (tiles.columns / tiles.threadColumns),
    sharedBytes: 16 * tiles.depth * (pitch(tiles.rows) + pitch(tiles.columns)),
  };
}

/** An item is a tile of the result. Both factors pass through workgroup memory, widened to floats. */
export const tiledProduct = variants((form: ProductForm, tiles: Tiles) => {
  const base = productBase(form);
  const [down, across] = [tiles.threadRows / 4, tiles.threadColumns / 4];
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
    threads: tiledProductNeeds(tiles).threads,
    code: `
      ${base.code}
      ${OUTER}
      const ROWS = ${tiles.rows}u;
      const DEPTH = ${tiles.depth}u;
      const THREADS_DOWN = ${tiles.rows / tiles.threadRows}u;
      const THREADS_ACROSS = THREADS / THREADS_DOWN;
      var<workgroup> leftTile: array<array<vec4f, ${pitch(tiles.rows)}>, DEPTH>;
      var<workgroup> rightTile: array<array<vec4f, ${pitch(tiles.columns)}>, DEPTH>;

      fn storeBlock(row: u32, column: u32, sums: mat4x4f) {
        for (var i = 0u; i < 4; i++) { store(row + i, column, sums[i]); }
      }

      fn run(item: u32, thread: u32) {
        let tilesDown = (args.rows + ROWS - 1) / ROWS;
        let top = item % tilesDown * ROWS;
        let first = item / tilesDown * ${tiles.columns};
        ${unroll(down, (i) => `let y${i} = thread / THREADS_ACROSS + ${i} * THREADS_DOWN;`)}
        ${unroll(across, (j) => `let x${j} = thread % THREADS_ACROSS + ${j} * THREADS_ACROSS;`)}
        ${eachBlock((i, j) => `var sums${i}${j}: mat4x4f;`)}
        for (var k = 0u; k < fullDepth(); k += DEPTH) {
          ${stage("left", tiles.rows, "top")}
          ${stage("right", tiles.columns, "first")}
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
