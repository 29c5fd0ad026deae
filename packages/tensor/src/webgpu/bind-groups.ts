import { ALIGNMENT, type Binding } from "./buffer-pool.js";
import type { Pipeline } from "./kernel.js";

const MOST_GROUPS = 16_384;

interface Entry {
  pipeline: Pipeline;
  bindings: Binding[];
  group: GPUBindGroup;
}

function hashOf(bindings: readonly Binding[]): number {
  return bindings.reduce(
    (hash, { block, offset }) => Math.imul(hash ^ (block.id + offset), 0x01000193) >> 1,
    1,
  );
}

function areSame(a: readonly Binding[], b: readonly Binding[]): boolean {
  return a.every(({ block, offset }, i) => block === b[i]?.block && offset === b[i].offset);
}

/** Decoding binds the same blocks for token after token, and making a group costs the host several dispatches' time. */
export class BindGroups {
  readonly #device: GPUDevice;
  readonly #args: GPUBufferBinding;
  readonly #byHash = new Map<number, Entry[]>();

  constructor(device: GPUDevice, args: GPUBuffer) {
    this.#device = device;
    this.#args = { buffer: args, size: ALIGNMENT };
  }

  get(pipeline: Pipeline, bindings: Binding[]): GPUBindGroup {
    const hash = hashOf(bindings);
    const candidates = this.#byHash.get(hash) ?? [];
    const known = candidates.find(
      (entry) => entry.pipeline === pipeline && areSame(entry.bindings, bindings),
    );
    if (known) return known.group;

    const resources = [
      this.#args,
      ...bindings.map(({ block, offset }) => ({ buffer: block.buffer, offset })),
    ];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const group = this.#device.createBindGroup({ layout: pipeline.layout, entries });
    if (this.#byHash.size === MOST_GROUPS) this.#byHash.clear();
    this.#byHash.set(hash, [...candidates, { pipeline, bindings, group }]);
    return group;
  }
}
