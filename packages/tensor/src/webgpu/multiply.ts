import type { Binding } from "./commands.js";
import type { Gpu } from "./gpu.js";
import type { Kernel } from "./kernel.js";
import { NARROW_COLUMNS, narrowProduct } from "./kernels/narrow-product.js";
import type { ProductForm } from "./kernels/product-base.js";
import type { Format } from "./kernels/quads.js";
import { tiledProduct } from "./kernels/tiled-product.js";
import { from, type Matrix, spans, whole } from "./matrix.js";
import type { Tiles } from "./tiles.js";

/** `scale * (left * right + thin * wide) + bias + addend`. */
export interface Product {
  left: Matrix;
  right: Matrix;
  transposeLeft?: boolean;
  transposeRight?: boolean;
  /** `wide` is transposed when `right` is not, as LoRA's factors are against their weight. */
  lowRank?: { thin: Matrix; wide: Matrix };
  scale?: number;
  bias?: Matrix;
  addend?: Matrix;
}

function formatOf({ stride, dtype }: Matrix): Format {
  return stride % 4 === 0 ? dtype : "ragged";
}

function chooseKernel(
  tiles: Tiles,
  form: ProductForm,
  rows: number,
  columns: number,
): [Kernel, items: number] {
  if (Math.floor(rows / tiles.rows) * Math.floor(columns / tiles.columns) >= tiles.leastTiles) {
    return [tiledProduct(form, tiles), Math.ceil(rows / tiles.rows) * Math.ceil(columns / tiles.columns)];
  }
  const items = Math.ceil(rows / tiles.narrowRows) * Math.ceil(columns / NARROW_COLUMNS);
  return [narrowProduct(form, tiles.narrowRows, tiles.narrowThreads), items];
}

/** Writes a product to `out`, in one dispatch unless a matrix is split. */
export function multiply({ commands, tiles }: Gpu, out: Matrix, product: Product): void {
  const {
    left,
    right,
    transposeLeft = false,
    transposeRight = false,
    lowRank,
    scale = 1,
    bias,
    addend,
  } = product;
  const form = {
    left: formatOf(left),
    right: formatOf(right),
    transposeLeft,
    transposeRight,
    lowRank: !!lowRank,
  };
  const rowSpans = spans(out.rows, [out, addend, lowRank?.thin, transposeLeft ? undefined : left]);
  const columnSpans = spans(out.columns, [transposeRight ? right : lowRank?.wide]);
  const depthSpans = spans(transposeLeft ? left.rows : left.columns, [
    transposeLeft ? left : undefined,
    transposeRight ? undefined : right,
  ]);
  if (lowRank && transposeRight) whole(lowRank.wide);

  for (const [top, bottom] of rowSpans) {
    for (const [first, end] of columnSpans) {
      const [rows, columns] = [bottom - top, end - first];
      const [kernel, items] = chooseKernel(tiles, form, rows, columns);
      for (const [k, kEnd] of depthSpans) {
        const buffers: Record<string, Binding> = {};
        const args: Record<string, number> = { rows, columns, depth: kEnd - k, scale, accumulates: k };
        const show = (
          name: string,
          matrix: Matrix,
          row: number,
          column: number,
          transposed = false,
        ): void => {
          buffers[name] = from(matrix, transposed ? column : row);
          args[`${name}Start`] = transposed ? row : column;
          args[`${name}Stride`] = matrix.stride;
        };
        show("out", out, top, first);
        show("left", left, top, k, transposeLeft);
        show("right", right, k, first, transposeRight);
        if (k === 0 && lowRank) {
          show("thin", lowRank.thin, top, 0);
          show("wide", lowRank.wide, 0, first, !transposeRight);
          args.rank = lowRank.thin.columns;
        }
        if (k === 0 && bias) [buffers.bias, args.hasBias] = [whole(bias), 1];
        if (k === 0 && addend) [buffers.addend, args.hasAddend] = [from(addend, top), 1];
        commands.run(kernel, items, buffers, args);
      }
    }
  }
}
