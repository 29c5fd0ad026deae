import { type Tensor, type Tensor1D, type Tensor2D, tf } from "../tf.js";
import { addon } from "./addon.js";
import { filled } from "./filled.js";
import { floats } from "./storage.js";

interface ProductOptions {
  transposeLeft?: boolean;
  transposeRight?: boolean;
  scale?: number;
  /** Added to the product: one row for all, or a whole matrix. */
  start?: Tensor;
}

/** Without `into`, a new tensor. With it, the product is added to `into`, which is returned. */
export function product(left: Tensor2D, right: Tensor2D, options: ProductOptions, into?: Tensor2D): Tensor2D {
  const { transposeLeft = false, transposeRight = false, scale = 1 } = options;
  const rows = left.shape[transposeLeft ? 1 : 0];
  const depth = left.shape[transposeLeft ? 0 : 1];
  const columns = right.shape[transposeRight ? 0 : 1];
  const start = into ?? options.start;
  const fill = (out: Float32Array): void =>
    addon().denseProduct(
      rows,
      columns,
      depth,
      scale,
      floats(left),
      transposeLeft,
      floats(right),
      transposeRight,
      start && floats(start),
      out,
    );
  if (!into) return filled([rows, columns], fill);
  fill(floats(into));
  return into;
}

/** Adds up a tensor's runs of `width` values. */
export function sumRows(tensor: Tensor, width: number): Tensor1D {
  const rows = tensor.size / width;
  return tf.tidy(() =>
    tf.reshape(product(tf.ones([1, rows]), tf.reshape(tensor, [rows, width]), {}), [width]),
  );
}
