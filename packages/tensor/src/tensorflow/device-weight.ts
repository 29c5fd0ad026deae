import type { FrozenWeight, Precision, Weight } from "../ops.js";
import { readValues, type StoredTensor, sizeOf } from "../safetensors/stored-tensor.js";
import { gather, product } from "./algebra.js";
import type { Handle } from "./binding.js";
import { keep, release, run, scope, upload, type Value } from "./eager.js";

interface DeviceWeight extends FrozenWeight {
  /** Undefined once the weight is disposed of. */
  matrix?: Handle;
  /** The matrix is in bf16, and so are its products, which tensor cores then compute. */
  narrow: boolean;
}

const toFloat = (x: Value): Handle => run("Cast", [x], { DstT: "float" });

/** The binding takes no 16-bit array, so the values travel in pairs, as the bits of floats. */
async function readPairs(stored: StoredTensor): Promise<Float32Array> {
  const bytes = new Uint8Array(2 * sizeOf(stored.shape));
  let filled = 0;
  for await (const chunk of stored.chunks()) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return new Float32Array(bytes.buffer);
}

/**
 * This is a separate function because, inside `freeze`, the `dispose` closure would keep the host's copy of the
 * values alive.
 */
async function uploadMatrix(stored: StoredTensor, narrow: boolean): Promise<Handle> {
  const values = await (narrow ? readPairs(stored) : readValues(stored));
  return scope(() => {
    const flat = narrow ? run("Bitcast", [upload(values)], { type: "bfloat16" }) : upload(values);
    return keep(run("Reshape", [flat, stored.shape]));
  });
}

export async function freeze(stored: StoredTensor, precision: Precision): Promise<FrozenWeight> {
  const shape = stored.shape as [number, number];
  const narrow = precision === "bf16" && stored.dtype === "BF16" && sizeOf(shape) % 2 === 0;
  const weight: DeviceWeight = {
    frozen: true,
    shape,
    narrow,
    matrix: await uploadMatrix(stored, narrow),
    dispose() {
      if (weight.matrix) release([weight.matrix]);
      weight.matrix = undefined;
    },
  };
  return weight;
}

function open(weight: Weight): { matrix: Value; narrow: boolean } {
  if (!("frozen" in weight)) return { matrix: weight, narrow: false };
  const { matrix, narrow } = weight as DeviceWeight;
  if (!matrix) throw new Error("A weight was used after it was disposed of, or on another backend.");
  return { matrix, narrow };
}

/** Forward, `x` times the weight's transpose. Backward, `x` times the weight. */
export function weightProduct(x: Value, weight: Weight, direction: "forward" | "backward"): Handle {
  const { matrix, narrow } = open(weight);
  const transposed = direction === "forward" ? "right" : undefined;
  if (!narrow) return product(x, matrix, transposed);
  return toFloat(product(run("Cast", [x], { DstT: "bfloat16" }), matrix, transposed));
}

export function weightRows(weight: Weight, rows: Int32Array): Handle {
  const { matrix, narrow } = open(weight);
  return narrow ? toFloat(gather(matrix, rows)) : gather(matrix, rows);
}
