export interface Block {
  readonly id: number;
  readonly buffer: GPUBuffer;
  readonly bytes: number;
  /** The batch that was being recorded when the block was last released. */
  releasedIn: number;
}

/** A block from some byte on. */
export interface Binding {
  block: Block;
  offset: number;
}

/** Bindings start at multiples of this. */
export const ALIGNMENT = 256;

/** Idle blocks are kept until all blocks come to this many times the most that was in use. */
const SLACK = 1.125;

export function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}

/**
 * Reuses buffers by size class. Dispatches run in order, so one may write a block that the one
 * before it read. Uploading and destroying act at once, ahead of the batch that is being recorded,
 * and so must avoid the blocks that were released during it.
 */
export class BufferPool {
  usedBytes = 0;
  allocatedBytes = 0;
  /** The most that was in use since the last `trim`. */
  peakBytes = 0;
  /** No block is larger. */
  limit: number;
  /** Numbers the batch that is being recorded. */
  batch = 0;
  readonly #device: GPUDevice;
  /** Both in the order of release. */
  readonly #idle = new Set<Block>();
  readonly #idleBySize = new Map<number, Block[]>();
  #made = 0;

  constructor(device: GPUDevice, limit: number) {
    this.#device = device;
    this.limit = limit;
  }

  /** A block with stale contents. A `weight` is uploaded to and lives long, so its size is not rounded. */
  acquire(least: number, purpose: "result" | "upload" | "weight"): Block {
    const sixteenth = purpose === "weight" ? 0 : 2 ** (Math.ceil(Math.log2(least)) - 4);
    const bytes = Math.min(this.limit, roundUp(least || 1, Math.max(ALIGNMENT, sixteenth)));
    this.usedBytes += bytes;
    this.peakBytes = Math.max(this.peakBytes, this.usedBytes);
    const idle = this.#idleBySize.get(bytes) ?? [];
    // Taking the latest makes repeated work use the same blocks, whose bind groups are at hand.
    const at = idle.findLastIndex(({ releasedIn }) => purpose === "result" || releasedIn < this.batch);
    if (at < 0) return this.#allocate(bytes);
    const block = idle.splice(at, 1)[0] as Block;
    this.#idle.delete(block);
    return block;
  }

  release(block: Block): void {
    this.usedBytes -= block.bytes;
    block.releasedIn = this.batch;
    this.#idle.add(block);
    const idle = this.#idleBySize.get(block.bytes);
    if (idle) idle.push(block);
    else this.#idleBySize.set(block.bytes, [block]);
  }

  /** Gives idle memory back to the driver. */
  trim(): void {
    this.#shrinkTo(0);
    this.peakBytes = this.usedBytes;
  }

  #allocate(bytes: number): Block {
    this.#shrinkTo(SLACK * this.peakBytes - bytes);
    this.allocatedBytes += bytes;
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    return {
      id: this.#made++,
      buffer: this.#device.createBuffer({ size: bytes, usage }),
      bytes,
      releasedIn: 0,
    };
  }

  #shrinkTo(bytes: number): void {
    for (const block of this.#idle) {
      if (this.allocatedBytes <= bytes || block.releasedIn === this.batch) return;
      this.#idle.delete(block);
      this.#idleBySize.get(block.bytes)?.shift();
      this.allocatedBytes -= block.bytes;
      block.buffer.destroy();
    }
  }
}
