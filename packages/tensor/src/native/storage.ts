import type { backend_util, DataType, KernelConfig, KernelFunc, TensorInfo } from "@tensorflow/tfjs-core";
import { sizeOf } from "../safetensors/stored-tensor.js";
import { MathBackendCPU, type Tensor, tf } from "../tf.js";
import { addon } from "./addon.js";
import { Arena, type Block } from "./arena.js";

interface Entry {
  values: Float32Array;
  dtype: DataType;
  refCount: number;
  block?: Block;
}

type DataId = { entry?: Entry; info?: unknown };

/** Keeps each entry on its id. The stock storage's WeakMap takes a tenth of the time of decoding. */
class Entries {
  count = 0;
  get = (dataId: DataId): Entry => dataId.entry as Entry;
  has = (dataId: DataId): boolean => dataId.entry !== undefined;
  numDataIds = (): number => this.count;

  set(dataId: DataId, entry: Entry): void {
    dataId.entry = entry;
    this.count++;
  }

  delete(dataId: DataId): void {
    dataId.entry = undefined;
    this.count--;
  }
}

/**
 * TensorFlow.js's engine also keeps a slow WeakMap, `tensorInfo`. Its replacement stores each entry on the data id
 * itself if `wrap` made that id, and uses the WeakMap for all other ids.
 */
function bypassEngineMap(): void {
  const { state } = tf.engine();
  const stock = state.tensorInfo as WeakMap<DataId, unknown>;
  const tensorInfo = {
    has: (dataId: DataId): boolean => dataId.info !== undefined || (!("info" in dataId) && stock.has(dataId)),
    get: (dataId: DataId): unknown => dataId.info ?? stock.get(dataId),
    set(dataId: DataId, info: unknown): void {
      if ("info" in dataId) dataId.info = info;
      else stock.set(dataId, info);
    },
    delete(dataId: DataId): void {
      if ("info" in dataId) dataId.info = undefined;
      else stock.delete(dataId);
    },
  };
  Object.assign(state, { tensorInfo });
}

export const arena: Arena = new Arena();

/**
 * TensorFlow.js's CPU storage, with the fused ops' results in the arena. A block is reused as soon
 * as its tensor is disposed of, so no view of one may escape: reads and stock kernels get copies.
 * Kernels may still be queued, so JavaScript lets them finish before it touches a block.
 */
class NativeStorage extends MathBackendCPU {
  constructor() {
    super();
    Object.assign(this, { data: new Entries() });
  }

  entry(dataId: DataId): Entry {
    if (!dataId.entry)
      throw new Error("A tensor was used after it was disposed of, or on another backend than its own.");
    return dataId.entry;
  }

  wrap<T extends Tensor>(block: Block, shape: number[]): T {
    const values = new Float32Array(block.slab.buffer, block.start, sizeOf(shape));
    const dataId: DataId = { entry: undefined, info: undefined };
    const entry = { values, dtype: "float32" as const, refCount: 1, block };
    this.data.set(dataId, entry);
    return tf.engine().makeTensorFromTensorInfo({ dataId, shape, dtype: "float32" }, this) as T;
  }

  override write(values: backend_util.BackendValues, shape: number[], dtype: DataType): DataId {
    const borrowed = ArrayBuffer.isView(values) && arena.owns(values.buffer);
    return super.write(borrowed ? values.slice() : values, shape, dtype);
  }

  override readSync(dataId: DataId): backend_util.BackendValues {
    const { values, block } = this.entry(dataId);
    if (!block) return super.readSync(dataId);
    addon().finish();
    return values.slice();
  }

  override disposeData(dataId: DataId, force = false): boolean {
    const block = dataId.entry?.block;
    const gone = super.disposeData(dataId, force);
    if (gone && block) arena.release(block);
    return gone;
  }
}

/** Stops a CPU backend from printing an advertisement for tfjs-node at its first tensor. */
export function withoutAdvertisement<T extends object>(backend: T): T {
  return Object.assign(backend, { firstUse: false });
}

const storage = withoutAdvertisement(new NativeStorage());

/** A tensor whose values are stale until a kernel writes them, with room for `capacity` floats. */
export function empty<T extends Tensor>(shape: number[], capacity = sizeOf(shape)): T {
  return storage.wrap(arena.allocate(capacity * 4), shape);
}

/**
 * A view for a kernel to read or fill. It is valid only while the tensor lives. Values from elsewhere move into the arena
 * first, since their own array might be changed or collected while the kernel is queued.
 */
export function floats({ dataId }: TensorInfo): Float32Array {
  const entry = storage.entry(dataId);
  if (entry.block || entry.dtype !== "float32") return entry.values;
  const { values } = entry;
  entry.block = arena.allocate(values.length * 4);
  entry.values = new Float32Array(entry.block.slab.buffer, entry.block.start, values.length);
  addon().finish();
  entry.values.set(values);
  return entry.values;
}

/** Moves a tensor's values into a larger tensor, in place when its block has room and no other user. */
export function grow<T extends Tensor>(tensor: T, shape: number[]): T {
  const entry = storage.entry(tensor.dataId);
  const { block } = entry;
  const size = sizeOf(shape);
  let grown: T;
  if (block && entry.refCount === 1 && block.end - block.start >= size * 4) {
    entry.block = undefined;
    grown = storage.wrap(block, shape);
  } else {
    grown = empty(shape, Math.ceil(size * 1.25));
    addon().copy(floats(tensor), floats(grown), 0);
  }
  tensor.dispose();
  return grown;
}

/** A stock kernel reads its inputs at once, unless it only gives them a new shape. Adding has a faster kernel of ours. */
function adapted({ kernelName, kernelFunc }: KernelConfig): KernelFunc {
  if (kernelName === tf.Reshape || kernelName === tf.Identity) return kernelFunc;
  const awaiting: KernelFunc = (call) => {
    if (Object.values(call.inputs).some((input) => input && storage.entry(input.dataId).block))
      addon().finish();
    return kernelFunc(call);
  };
  if (kernelName !== tf.Add) return awaiting;
  return (call) => {
    const { a, b } = call.inputs as { a: TensorInfo; b: TensorInfo };
    if (a.dtype !== "float32" || !tf.util.arraysEqual(a.shape, b.shape)) return awaiting(call);
    const sum = empty(a.shape);
    addon().add(floats(a), floats(b), floats(sum));
    return sum;
  };
}

/** Makes "native" a TensorFlow.js backend: the stock CPU kernels, over this storage. */
export function registerStorage(): void {
  if (tf.findBackendFactory("native")) return;
  bypassEngineMap();
  tf.registerBackend("native", () => storage, 0);
  for (const stock of tf.getKernelsForBackend("cpu"))
    tf.registerKernel({ ...stock, backendName: "native", kernelFunc: adapted(stock) });
}
