import { type Draw, ops, type Tensor2D, tf } from "@proj/tensor";
import { type Decoder, trainedWeights } from "../decoder/decoder.js";
import type { Activations } from "../decoder/layer.js";
import { watchWeights } from "../weights/watch-weights.js";
import { Pages } from "./pages.js";
import type { Edge } from "./scored-tree.js";
import { edgeKey, type TokenTree } from "./token-tree.js";
import type { TreePass } from "./tree-pass.js";

type Name = keyof Activations;
type Sampled = Draw & Pick<Edge, "allowed">;

/** Where each slot's row lies in the passes laid end to end. A slot computed twice has its later row. */
class RowIndex {
  readonly #rows = new Map<number, number>();
  #count = 0;

  append(slots: Int32Array): void {
    for (const slot of slots) this.#rows.set(slot, this.#count++);
  }

  find(slots: Int32Array): Int32Array | undefined {
    const rows = slots.map((slot) => this.#rows.get(slot) ?? -1);
    return rows.includes(-1) ? undefined : rows;
  }
}

/** A trace's rows, in the order of some other pass. The caller owns the tensors. */
export interface TraceView {
  output(layer: number): Tensor2D;
  activations(layer: number): Partial<Activations>;
  /** What the sampler computed for an edge, if it drew that token from the same set and at this temperature. */
  sampled(edge: Edge, temperature: number): Draw | undefined;
}

/**
 * What forward passes over a tree computed, kept for the backward pass. When it is the sampler's,
 * the update needs no forward pass of its own. Past `keepTokens` slots it keeps only each layer's
 * output, and the backward pass recomputes the rest.
 */
export class Trace {
  readonly #layers: Partial<Record<Name, Tensor2D[]>>[] = [];
  readonly #all = new RowIndex();
  readonly #wanted = new RowIndex();
  readonly #sampled = new Map<number, Sampled & { temperature: number }>();
  readonly #weightsAreUnchanged: () => boolean;
  readonly #pages: Pages;

  constructor(
    readonly decoder: Decoder,
    readonly tree: TokenTree,
    readonly keepTokens: number,
  ) {
    this.#weightsAreUnchanged = watchWeights(trainedWeights(decoder));
    this.#pages = new Pages(keepTokens);
  }

  /** Whether no weight has been assigned to since the trace began. */
  get isCurrent(): boolean {
    return this.#weightsAreUnchanged();
  }

  begin(pass: TreePass): void {
    this.#all.append(pass.slots);
    this.#wanted.append(pass.wanted);
    this.#pages.begin(pass);
    if (this.#pages.rows > this.keepTokens) this.#drop((_, name) => name !== "output");
  }

  /** Keeps what it has room for out of the caller's `tidy`. The output, which feeds the next layer, stays the caller's too. */
  record(layer: number, activations: Partial<Activations>): void {
    if (!this.#matters(layer)) return;
    const lean = this.#pages.rows > this.keepTokens || layer < this.decoder.fixedLayers;
    this.#layers[layer] ??= {};
    const kept = this.#layers[layer];
    const names = lean ? (["output"] as const) : (Object.keys(activations) as Name[]);
    this.#pages.store(
      names.map((name) => {
        kept[name] ??= [];
        return { parts: kept[name], tensor: activations[name] as Tensor2D, shared: name === "output" };
      }),
    );
  }

  recordSampled(slot: number, sampled: Sampled, temperature: number): void {
    this.#sampled.set(edgeKey(slot, sampled.token), { ...sampled, temperature });
  }

  /** Forgets all that an update has made stale, which leaves the output of the fixed layers. */
  keepFixedLayers(): void {
    this.#drop((layer) => layer >= this.decoder.fixedLayers);
    this.#sampled.clear();
  }

  /** Undefined unless the trace holds every slot that the pass over `tree` needs. */
  view(tree: TokenTree, pass: TreePass): TraceView | undefined {
    const own = tree === this.tree ? pass.slots : tree.slotsIn(this.tree);
    const all = own && this.#all.find(own);
    const wanted = own && this.#wanted.find(pass.wanted.map((slot) => own[slot] as number));
    if (!own || !all || !wanted) return undefined;

    const gather = (layer: number, name: Name): Tensor2D => {
      const narrowed = layer === this.decoder.layers.length - 1 && name !== "mixerIn";
      const parts = this.#layers[layer]?.[name] as Tensor2D[];
      const rows = narrowed ? wanted : all;
      const [first] = parts;
      const whole = first?.shape[0] === rows.length && rows.every((row, i) => row === i);
      return whole ? tf.clone(first) : ops().gatherRows(parts, rows);
    };
    return {
      output: (layer) => gather(layer, "output"),
      activations: (layer) =>
        Object.fromEntries(
          Object.keys(this.#layers[layer] ?? {}).map((name) => [name, gather(layer, name as Name)]),
        ),
      sampled: ({ slot, token, allowed }, temperature) => {
        const sampled = this.#sampled.get(edgeKey(own[slot] as number, token));
        return sampled?.temperature === temperature && sampled.allowed === allowed ? sampled : undefined;
      },
    };
  }

  dispose(): void {
    this.#drop(() => true);
  }

  /** Of the fixed layers, the backward pass needs only the last one's output. */
  #matters(layer: number): boolean {
    return layer >= this.decoder.fixedLayers - 1;
  }

  #drop(unwanted: (layer: number, name: Name) => boolean): void {
    this.#layers.forEach((kept, layer) => {
      for (const name of (Object.keys(kept) as Name[]).filter((name) => unwanted(layer, name))) {
        tf.dispose(kept[name]);
        delete kept[name];
      }
    });
  }
}
