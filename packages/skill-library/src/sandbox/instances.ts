import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { QuickJSWASMModule } from "quickjs-emscripten";

/**
 * QuickJS in a WebAssembly memory of its own, for one shell at a time. That memory is the only true
 * limit: in this build, `setMemoryLimit` misses the sizes of allocations.
 */
export interface Instance {
  quickJs: QuickJSWASMModule;
  mostMegabytes: number;
  megabytes(): number;
}

/** What is used of this global. TypeScript declares it only with the browser's, which clash with Node's. */
declare const WebAssembly: {
  compile(bytes: Uint8Array): Promise<object>;
  Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer };
};

const PAGES_IN_MEGABYTE = 16;
/** What this build of QuickJS asks for. */
const FIRST_MEGABYTES = 16;
const MOST_IDLE = 64;

let compiled: Promise<object> | undefined;
/**
 * Instances kept for reuse. Allocating a WebAssembly memory sets off a full garbage collection, which costs
 * many times as much as a shell.
 */
const idle: Instance[] = [];

function compile(): Promise<object> {
  const library = createRequire(import.meta.url).resolve("quickjs-emscripten");
  const path = createRequire(library).resolve("@jitl/quickjs-wasmfile-release-sync/wasm");
  return readFile(path).then((bytes) => WebAssembly.compile(bytes));
}

export async function takeInstance(mostMegabytes: number): Promise<Instance> {
  const place = idle.findLastIndex((instance) => instance.mostMegabytes === mostMegabytes);
  if (place >= 0) return idle.splice(place, 1)[0] as Instance;

  const { newQuickJSWASMModuleFromVariant, newVariant, RELEASE_SYNC } = await import("quickjs-emscripten");
  compiled ??= compile();
  const wasmMemory = new WebAssembly.Memory({
    initial: FIRST_MEGABYTES * PAGES_IN_MEGABYTE,
    maximum: mostMegabytes * PAGES_IN_MEGABYTE,
  });
  const variant = newVariant(RELEASE_SYNC, { wasmModule: await compiled, wasmMemory });
  return {
    quickJs: await newQuickJSWASMModuleFromVariant(variant),
    mostMegabytes,
    megabytes: () => wasmMemory.buffer.byteLength / 2 ** 20,
  };
}

/** Offers an instance for another shell, after `empty` has freed what is in it. A memory cannot shrink, so one that grew is dropped. */
export function giveBack(instance: Instance, empty: () => void): void {
  if (instance.megabytes() > FIRST_MEGABYTES || idle.length >= MOST_IDLE) return;
  empty();
  idle.push(instance);
}
