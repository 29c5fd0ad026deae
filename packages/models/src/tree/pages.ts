import { ops, type Tensor2D, tf } from "@proj/tensor";
import { appendAndKeep } from "./append-and-keep.js";
import type { TreePass } from "./tree-pass.js";

const PAGE_PASSES = 16;
const MOST_PAGE_ROWS = 1024;

/**
 * Decides how a trace stores each pass's tensors: as they are, or copied into pages that several
 * decoding passes share, where the backend asks for that. On WebGPU, a tensor that is kept makes
 * the next token use another buffer, and binding new buffers takes longer than all the rest.
 */
export class Pages {
  /** The rows that are held, whether filled or only reserved. */
  rows = 0;
  /** What is left of the last page. */
  #room = 0;
  #paged = false;
  /** The size of the page that this pass begins, if it begins one. */
  #reserved = 0;

  /** No page is begun that would take `rows` past `limit`. */
  constructor(readonly limit: number) {}

  begin({ slots, wanted }: TreePass): void {
    const count = slots.length;
    this.#reserved = 0;
    if (count > this.#room) {
      const page = Math.min(PAGE_PASSES * count, MOST_PAGE_ROWS);
      const decoding = wanted.length === count && 2 * count <= page;
      if (ops().reserveRows && decoding && this.rows + page <= this.limit) this.#reserved = page;
      this.#room = this.#reserved;
      this.rows += this.#reserved || count;
    }
    this.#paged = this.#room > 0;
    if (this.#paged) this.#room -= count;
  }

  /** Adds each of this pass's tensors to its `parts`, out of the caller's `tidy`. One that is `shared` stays the caller's too. */
  store(all: { parts: Tensor2D[]; tensor: Tensor2D; shared: boolean }[]): void {
    if (!this.#paged) {
      for (const { parts, tensor, shared } of all) parts.push(tf.keep(shared ? tf.clone(tensor) : tensor));
      return;
    }
    const pageFor = (parts: Tensor2D[], { shape }: Tensor2D): Tensor2D | undefined =>
      this.#reserved ? ops().reserveRows?.(this.#reserved, shape[1]) : parts.pop();
    const pages = appendAndKeep(all.map(({ parts, tensor }) => [pageFor(parts, tensor), tensor]));
    for (const [i, { parts }] of all.entries()) parts.push(pages[i] as Tensor2D);
  }
}
