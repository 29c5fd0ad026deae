import { DeviceError } from "../device-error.js";
import { addon } from "./addon.js";

const SLAB_BYTES = 128 * 2 ** 20;
const CACHE_LINE = 64;

interface Range {
  start: number;
  end: number;
}

interface Slab {
  buffer: ArrayBuffer;
  whole: Range;
  /** In address order. Neighbours never touch. */
  free: Range[];
}

export interface Block extends Range {
  slab: Slab;
}

function reserve(bytes: number): ArrayBuffer {
  try {
    return new ArrayBuffer(bytes);
  } catch (error) {
    throw DeviceError.outOfMemory(error);
  }
}

/**
 * Hands out aligned blocks of a few large buffers, first fit. A fresh typed array for each result
 * would be zeroed, faulted in page by page, and kept until the garbage collector next ran.
 */
export class Arena {
  #slabs: Slab[] = [];
  readonly #buffers = new WeakSet<ArrayBufferLike>();

  allocate(bytes: number): Block {
    const size = Math.ceil(Math.max(bytes, 1) / CACHE_LINE) * CACHE_LINE;
    for (const slab of this.#slabs) {
      const at = slab.free.findIndex((range) => range.end - range.start >= size);
      const range = slab.free[at];
      if (!range) continue;
      const block = { slab, start: range.start, end: range.start + size };
      range.start = block.end;
      if (range.start === range.end) slab.free.splice(at, 1);
      return block;
    }
    this.#addSlab(Math.max(size, SLAB_BYTES));
    return this.allocate(size);
  }

  /** Starts to fault in memory that will soon be filled. In a virtual machine that is most of a model's loading time. */
  anticipate(bytes: number): void {
    if (bytes > SLAB_BYTES) addon().faultIn(new Uint8Array(this.#addSlab(Math.min(bytes, 8 * SLAB_BYTES))));
  }

  release({ slab: { free }, start, end }: Block): void {
    let at = 0;
    for (let past = free.length; at < past; ) {
      const middle = (at + past) >> 1;
      if ((free[middle] as Range).start < start) at = middle + 1;
      else past = middle;
    }
    const before = at > 0 ? free[at - 1] : undefined;
    const after = at < free.length ? free[at] : undefined;
    if (before?.end === start && after?.start === end) {
      before.end = after.end;
      free.splice(at, 1);
    } else if (before?.end === start) before.end = end;
    else if (after?.start === end) after.start = start;
    else free.splice(at, 0, { start, end });
  }

  owns(buffer: ArrayBufferLike): boolean {
    return this.#buffers.has(buffer);
  }

  /** Lets the garbage collector have the slabs that hold nothing. */
  trim(): void {
    addon().finish();
    this.#slabs = this.#slabs.filter(
      ({ free, whole }) => free[0]?.start !== whole.start || free[0].end !== whole.end,
    );
  }

  #addSlab(size: number): ArrayBuffer {
    const buffer = reserve(size + CACHE_LINE);
    const start = addon().prepareBuffer(new Uint8Array(buffer, 0, Math.min(size, 2 ** 32)));
    const whole = { start, end: start + size };
    this.#buffers.add(buffer);
    this.#slabs.push({ buffer, whole, free: [{ ...whole }] });
    return buffer;
  }
}
