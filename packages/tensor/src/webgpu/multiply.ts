import type { Gpu } from "./gpu.js";
import type { Kernel } from "./kernel.js";
import { NARROW_COLUMNS, narrowProduct } from "./kernels/narrow-product.js";
import type { ProductForm } from "./kernels/product-base.js";
import type { Format } from "./kernels/quads.js";
import { shapeOf, tiledProduct } from "./kernels/tiled-product.js";
import { from, type Matrix, type Range, spans, whole } from "./matrix.js";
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
    return [
      tiledProduct(form, shapeOf(tiles)),
      Math.ceil(rows / tiles.rows) * Math.ceil(columns / tiles.columns),
    ];
  }
  const items = Math.ceil(rows / tiles.narrowRows) * Math.ceil(columns / NARROW_COLUMNS);
  return [narrowProduct(form, tiles.narrowRows, tiles.narrowThreads), items];
}

/** Computes these rows and columns of `out`, from this stretch of the sum. Each lies in one part of every matrix. */
function multiplyBlock(
  gpu: Gpu,
  out: Matrix,
  product: Product,
  [top, bottom]: Range,
  [first, end]: Range,
  [k, kEnd]: Range,
): void {
  const { left, right, transposeLeft = false, transposeRight = false, scale = 1 } = product;
  const { lowRank, bias, addend }: Partial<Product> = k === 0 ? product : {};
  const form: ProductForm = [formatOf(left), formatOf(right), transposeLeft, transposeRight, !!lowRank];
  const [kernel, items] = chooseKernel(gpu.tiles, form, bottom - top, end - first);
  const buffers = {
    out: from(out, top),
    left: from(left, transposeLeft ? k : top),
    right: from(right, transposeRight ? first : k),
    thin: lowRank && from(lowRank.thin, top),
    wide: lowRank && (transposeRight ? whole(lowRank.wide) : from(lowRank.wide, first)),
    bias: bias && whole(bias),
    addend: addend && from(addend, top),
  };
  gpu.commands.run(kernel, items, buffers, {
    rows: bottom - top,
    columns: end - first,
    depth: kEnd - k,
    rank: lowRank?.thin.columns ?? 0,
    scale,
    hasBias: Number(!!bias),
    hasAddend: Number(!!addend),
    accumulates: Number(k > 0),
    outStart: first,
    outStride: out.stride,
    leftStart: transposeLeft ? top : k,
    leftStride: left.stride,
    rightStart: transposeRight ? k : first,
    rightStride: right.stride,
    thinStart: 0,
    thinStride: lowRank?.thin.stride ?? 0,
    wideStart: transposeRight ? first : 0,
    wideStride: lowRank?.wide.stride ?? 0,
  });
}

/** Writes a product to `out`, in one dispatch unless a matrix is split. */
export function multiply(gpu: Gpu, out: Matrix, product: Product): void {
  const { left, right, transposeLeft, transposeRight, lowRank, addend } = product;
  const rowSpans = spans(out.rows, [out, addend, lowRank?.thin, transposeLeft ? undefined : left]);
  const columnSpans = spans(out.columns, [transposeRight ? right : lowRank?.wide]);
  const depthSpans = spans(transposeLeft ? left.rows : left.columns, [
    transposeLeft ? left : undefined,
    transposeRight ? undefined : right,
  ]);
  for (const rows of rowSpans) {
    for (const columns of columnSpans) {
      for (const depth of depthSpans) multiplyBlock(gpu, out, product, rows, columns, depth);
    }
  }
}
