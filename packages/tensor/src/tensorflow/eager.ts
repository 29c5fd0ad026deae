import { type Tensor, type Tensor2D, tf } from "../tf.js";
import type { Attribute, Binding, Handle } from "./binding.js";

/** What we use of tfjs-node's `NodeJSKernelBackend`. */
export interface NodeBackend {
  binding: Binding;
  getInputTensorIds(tensors: Tensor[]): number[];
  createOutputTensor(handle: Handle): Tensor;
}

export type Value = Tensor | Handle;
/** A number is a float scalar. A list is a vector of int32, as shapes and axes are. */
export type Operand = Value | number | readonly number[];
type Attributes = Record<string, number | boolean | keyof typeof DTYPES>;

/** TensorFlow's `TF_DataType` and `TF_AttrType`. */
const DTYPES = { float: 1, double: 2, int32: 3, int64: 9, bfloat16: 14 };
const ATTRIBUTES = { int: 1, bool: 3, type: 4 };
const MOST_CONSTANTS = 4096;

let backend: NodeBackend;
let temporaries: Set<Handle> | undefined;
/** A copy to a GPU waits for all the work before it, so a constant is copied once. */
const constants = new Map<string, Handle>();

export function attach(to: NodeBackend): void {
  backend = to;
}

export function release(handles: Iterable<Handle>): void {
  for (const { id } of handles) backend.binding.deleteTensor(id);
}

/**
 * Runs TensorFlow's ops directly, and deletes all that they made except what is kept. This reaches
 * the ops and types that TensorFlow.js lacks, and spares the reshapes that it puts around a product.
 */
export function scope<T>(work: () => T): T {
  const outer = temporaries;
  if (!outer && constants.size > MOST_CONSTANTS) {
    release(constants.values());
    constants.clear();
  }
  temporaries = new Set();
  try {
    return work();
  } finally {
    release(temporaries);
    temporaries = outer;
  }
}

function temporary(handle: Handle): Handle {
  if (!temporaries) throw new Error("TensorFlow's ops must run inside a scope.");
  temporaries.add(handle);
  return handle;
}

/** Takes a handle out of the scope that made it. The caller must release it. */
export function keep(handle: Handle): Handle {
  temporaries?.delete(handle);
  return handle;
}

/**
 * Runs `work` in a scope of its own, and hands its results to the enclosing scope. It then frees `spent`, the handles
 * of the enclosing scope that those results replace.
 */
export function nested<T extends Handle[]>(work: () => [...T], spent: Handle[] = []): T {
  const results = scope(() => work().map(keep)).map(temporary);
  release(spent.map(keep));
  return results as T;
}

/** Hands a float result over to TensorFlow.js. */
export function toTensor<T extends Tensor = Tensor2D>(handle: Handle): T {
  return backend.createOutputTensor(keep(handle)) as T;
}

/** The tensor that `work` computes in a scope. */
export function compute<T extends Tensor = Tensor2D>(work: () => Handle): T {
  return scope(() => toTensor<T>(work()));
}

/** TensorFlow may go on using the array's memory, so it must not change afterwards. */
export function upload(values: Float32Array | Int32Array, shape: number[] = [values.length]): Handle {
  const dtype = values instanceof Int32Array ? DTYPES.int32 : DTYPES.float;
  return temporary({ id: backend.binding.createTensor(shape, dtype, values), shape, dtype });
}

export function download({ id }: Handle): Float32Array {
  return backend.binding.tensorDataSync(id);
}

function constant(value: number | readonly number[]): Handle {
  const isScalar = typeof value === "number";
  const key = isScalar ? String(value) : `[${value}]`;
  let handle = constants.get(key);
  if (!handle) {
    handle = keep(isScalar ? upload(Float32Array.of(value), []) : upload(Int32Array.from(value)));
    constants.set(key, handle);
  }
  return handle;
}

function idOf(operand: Operand): number {
  if (operand instanceof tf.Tensor) return backend.getInputTensorIds([operand])[0] as number;
  return typeof operand === "object" && "id" in operand ? operand.id : constant(operand).id;
}

function encode([name, value]: [string, Attributes[string]]): Attribute {
  if (typeof value === "string") return { name, type: ATTRIBUTES.type, value: DTYPES[value] };
  return { name, type: typeof value === "boolean" ? ATTRIBUTES.bool : ATTRIBUTES.int, value };
}

/** Runs an op with one result. TensorFlow infers the types of its inputs, unless they are a list. */
export function run(op: string, inputs: readonly Operand[], attributes: Attributes = {}): Handle {
  const [result] = backend.binding.executeOp(op, Object.entries(attributes).map(encode), inputs.map(idOf), 1);
  return temporary(result as Handle);
}

/** An axis where an op insists on a scalar. It stays on the host, as every int32 does. */
export function axis(index: number): Handle {
  return upload(Int32Array.of(index), []);
}
