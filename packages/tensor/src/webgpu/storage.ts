import type { backend_util, DataType, TensorInfo } from "@tensorflow/tfjs-core";
import { sizeOf } from "../safetensors/stored-tensor.js";
import { MathBackendCPU, type Tensor, type Tensor2D, tf } from "../tf.js";
import type { BufferPool } from "./buffer-pool.js";
import type { Commands } from "./commands.js";
import { allocateParts, floatMatrix, type Matrix, type Part } from "./matrix.js";

/** A tensor's data: on the host, on the device, or both. Tensors never change, so neither copy goes stale. */
export interface Entry {
  dtype: DataType;
  refCount: number;
  values?: backend_util.BackendValues;
  matrix?: Matrix;
}

/** The stock storage's WeakMap is slower to fill, and slows the garbage collector. */
class Entries extends Map<object, Entry> {
  numDataIds = (): number => this.size;
}

function asMatrix(shape: readonly number[]): [rows: number, columns: number] {
  return [sizeOf(shape.slice(0, -1)), shape.at(-1) ?? 1];
}

/** TensorFlow.js's CPU storage, with a second place for each tensor: it is uploaded when a kernel first needs it. */
export class DeviceStorage extends MathBackendCPU {
  readonly #pool: BufferPool;
  readonly #commands: Commands;

  constructor(pool: BufferPool, commands: Commands) {
    super();
    // At its first tensor, a CPU backend would print an advertisement for tfjs-node.
    Object.assign(this, { firstUse: false, data: new Entries() });
    this.#pool = pool;
    this.#commands = commands;
  }

  entry(dataId: object): Entry {
    const entry: Entry | undefined = this.data.get(dataId);
    if (entry) return entry;
    throw new Error("A tensor was used after it was disposed of, or on another backend than its own.");
  }

  /** A tensor whose values are stale until a kernel writes them. */
  empty<T extends Tensor = Tensor2D>(shape: number[]): T {
    const [rows, columns] = asMatrix(shape);
    return this.adopt(shape, allocateParts(this.#pool, rows, 4 * columns, "result"));
  }

  /** A new tensor, once `write` has recorded the work that fills it. */
  filled<T extends Tensor = Tensor2D>(shape: number[], write: (out: Matrix) => void): T {
    const tensor = this.empty<T>(shape);
    try {
      write(this.matrix(tensor));
      return tensor;
    } catch (error) {
      tensor.dispose();
      throw error;
    }
  }

  /** Takes a tensor's block away from it, if that holds `bytes` and no other tensor shares it. */
  takeBlockFrom({ dataId }: Tensor, bytes: number): Part | undefined {
    const entry = this.entry(dataId);
    const [part] = entry.matrix?.parts ?? [];
    if (entry.refCount > 1 || !part || part.block.bytes < bytes) return undefined;
    entry.matrix = undefined;
    return part;
  }

  /** A tensor that takes over these blocks. */
  adopt<T extends Tensor = Tensor2D>(shape: number[], parts: Part[]): T {
    const dataId = {};
    const entry: Entry = { dtype: "float32", refCount: 1, matrix: floatMatrix(...asMatrix(shape), parts) };
    this.data.set(dataId, entry);
    return tf.engine().makeTensorFromTensorInfo({ dataId, shape, dtype: "float32" }, this) as T;
  }

  /** The tensor on the device, with its last axis as columns. It is valid only while the tensor lives. */
  matrix({ dataId, shape }: Pick<TensorInfo, "dataId" | "shape">): Matrix {
    const entry = this.entry(dataId);
    const [rows, columns] = asMatrix(shape);
    entry.matrix ??= this.#upload(entry, rows, columns);
    const { parts } = entry.matrix;
    if (entry.matrix.columns === columns) return entry.matrix;
    if (parts.length === 1) return floatMatrix(rows, columns, [{ ...(parts[0] as Part), end: rows }]);
    throw new Error(`A tensor that is split over buffers cannot be reshaped to [${shape}].`);
  }

  override async read(dataId: object): Promise<backend_util.BackendValues> {
    const entry = this.entry(dataId);
    if (entry.values || !entry.matrix) return super.readSync(dataId);
    const { parts, columns } = entry.matrix;
    const sources = parts.map(({ block, first, end }) => ({ block, bytes: 4 * columns * (end - first) }));
    const bytes = await this.#commands.read(sources);
    entry.values ??= tf.util.convertBackendValuesAndArrayBuffer(bytes, entry.dtype);
    return entry.values;
  }

  override readSync(dataId: object): backend_util.BackendValues {
    const { values, matrix } = this.entry(dataId);
    if (values || !matrix) return super.readSync(dataId);
    throw new Error("This tensor is on the GPU, which cannot be read synchronously. Await its data() first.");
  }

  override disposeData(dataId: object, force = false): boolean {
    const parts = this.data.has(dataId) ? this.entry(dataId).matrix?.parts : undefined;
    const gone = super.disposeData(dataId, force);
    if (gone) for (const { block } of parts ?? []) this.#pool.release(block);
    return gone;
  }

  /** An entry without values is a stock kernel's result, which needs only its blocks. */
  #upload({ values, dtype }: Entry, rows: number, columns: number): Matrix {
    const parts = allocateParts(this.#pool, rows, 4 * columns, values ? "upload" : "result");
    const words =
      dtype === "bool" && values ? Int32Array.from(values as Uint8Array) : (values as Float32Array);
    for (const part of values ? parts : []) {
      this.#commands.upload(part, words.subarray(part.first * columns, part.end * columns));
    }
    return floatMatrix(rows, columns, parts);
  }
}
