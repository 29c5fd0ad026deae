import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

type Floats = Float32Array;
/** The kernels' numbers for the ways in which a frozen weight is kept. */
export const STORAGE = { F32: 0, BF16: 1, int8: 2, int4: 3 } as const;
export type PackedArguments = [outputs: number, inputs: number, storage: number, words: Uint32Array];
type PackedProduct = [
  ...PackedArguments,
  rounded: boolean,
  rows: number,
  left: Floats,
  ...Output,
  rulesOut: boolean,
];
type LowRank = [rank: number, scale: number, down: Floats, up: Floats, bands: Int32Array | undefined];
type PickedRows = [width: number, parts: Floats[], count: number, rows: Int32Array, together: Floats];
type Gates = [rows: number, width: number, slope: number, cubic: number, gateAndUp: Floats];
type Matrix = [values: Floats, transposed: boolean];
type Output = [start: Floats | undefined, out: Floats];
export type AttentionArguments = [
  queries: number,
  keys: number,
  heads: number,
  keyHeads: number,
  headSize: number,
  window: number,
  scale: number,
  slots: Int32Array,
  parents: Int32Array,
  query: Floats,
  key: Floats,
  value: Floats,
];
export type NormArguments = [
  rows: number,
  width: number,
  epsilon: number,
  centered: boolean,
  x: Floats,
  weight: Floats,
];
export type SoftmaxArguments = [
  rows: number,
  width: number,
  inverseTemperature: number,
  logits: Floats,
  summary: Floats,
];
type AdamArguments = [
  gradientScale: number,
  firstRate: number,
  secondRate: number,
  epsilon: number,
  keep: number,
  stepSize: number,
  secondCorrection: number,
];

/**
 * The functions of `native/addon.cc`. Arguments are positional because decoding makes many small calls. Kernels run in the
 * order of their calls, and those that it marks as queued may return first. Until `finish`, their arrays of floats and of
 * packed words must stay alive, and JavaScript must not touch them. `storage.ts` sees to that.
 */
export interface Addon {
  /** What this processor can run, slowest first. */
  readonly instructionSets: readonly { name: string; hasBf16Dot: boolean }[];
  configure(instructionSet: number, threads: number): void;
  /** Returns once every kernel that was called has run. */
  finish(): void;
  prepareBuffer(bytes: Uint8Array): number;
  faultIn(bytes: Uint8Array): void;
  copy(from: Floats, to: Floats, offset: number): void;
  gatherRows(...args: PickedRows): void;
  scatterRows(...args: PickedRows): void;
  quantizeRows(
    storage: number,
    count: number,
    inputs: number,
    bf16: boolean,
    rows: Uint8Array,
    words: Uint32Array,
  ): void;
  packRows(...args: [...PackedArguments, first: number, count: number, rows: Uint8Array]): void;
  unpackRows(...args: [...PackedArguments, count: number, ids: Int32Array, out: Floats]): void;
  denseProduct(
    ...args: [rows: number, columns: number, depth: number, scale: number, ...Matrix, ...Matrix, ...Output]
  ): void;
  packedProduct(...args: [...PackedProduct, ...([rank: 0] | LowRank)]): void;
  packedProductBackward(
    ...args: [...PackedProduct, ...([rank: 0] | [rank: number, dThin: Floats, down: Floats])]
  ): void;
  lowRankBackward(
    ...args: [
      rows: number,
      inputs: number,
      outputs: number,
      rank: number,
      scale: number,
      bands: Int32Array | undefined,
      x: Floats,
      down: Floats,
      up: Floats,
      dOut: Floats,
      dThin: Floats,
      dDown: Floats,
      dUp: Floats,
    ]
  ): void;
  splitHeads(
    ...args: [
      rows: number,
      heads: number,
      keyHeads: number,
      half: number,
      backward: boolean,
      angles: Floats | undefined,
      joined: Floats,
      ...parts: Floats[],
    ]
  ): void;
  attend(...args: [...AttentionArguments, out: Floats]): void;
  attendBackward(
    ...args: [...AttentionArguments, dOut: Floats, dQuery: Floats, dKey: Floats, dValue: Floats]
  ): void;
  normalize(...args: [...NormArguments, bias: Floats | undefined, out: Floats]): void;
  normalizeBackward(
    ...args: [...NormArguments, dOut: Floats, dx: Floats, dWeightRows: Floats | undefined]
  ): void;
  rotate(
    rows: number,
    heads: number,
    half: number,
    sign: number,
    x: Floats,
    angles: Floats,
    out: Floats,
  ): void;
  gate(...args: [...Gates, out: Floats]): void;
  gateBackward(...args: [...Gates, dOut: Floats, dBoth: Floats]): void;
  multiply(a: Floats, b: Floats | undefined, factor: number, addend: Floats | undefined, out: Floats): void;
  gelu(x: Floats, dOut: Floats | undefined, out: Floats): void;
  add(a: Floats, b: Floats, out: Floats): void;
  summarize(...args: SoftmaxArguments): void;
  draw(
    ...args: [
      ...SoftmaxArguments,
      count: number,
      rows: Int32Array,
      uniforms: Float64Array,
      tokens: Int32Array,
    ]
  ): void;
  softmaxBackward(...args: [...SoftmaxArguments, tokens: Int32Array, dScores: Floats]): void;
  sumsOfSquares(arrays: Floats[], sums: Float64Array): void;
  adam(...args: [...AdamArguments, gradient: Floats, ...statesInAndOut: Floats[]]): void;
}

const require = createRequire(import.meta.url);

export const packageFolder: string = dirname(require.resolve("@proj/tensor/package.json"));

let loaded: Addon | undefined;

/** What was compiled on this machine comes before what was packed. */
function findAddon(): string {
  const compiled = join(packageFolder, "build/kernels.node");
  const prebuilt = join(packageFolder, `prebuilds/${process.platform}-${process.arch}/kernels.node`);
  return [compiled, prebuilt].find(existsSync) ?? compiled;
}

/** Throws when the addon was not built. PROJ_KERNELS names another build, such as a sanitised one. */
export function addon(): Addon {
  loaded ??= require(process.env.PROJ_KERNELS ?? findAddon()) as Addon;
  return loaded;
}

/** Why the native kernels cannot be used, if they cannot. */
export function nativeObstacle(): string | undefined {
  try {
    addon();
    return undefined;
  } catch (error) {
    const cause = (error as Error).message.split("\n")[0];
    const build = join(packageFolder, "native/build.mjs");
    return `The native kernels did not load (${cause}). Install a C++ compiler and run: node ${build}`;
  }
}
