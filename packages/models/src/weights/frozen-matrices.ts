import { InputError, option } from "@proj/core";
import {
  type Backend,
  type Precision,
  type QuantizedTensor,
  quantize,
  type StoredTensor,
  stackRows,
  tf,
} from "@proj/tensor";
import type { DecoderConfig } from "../decoder/design.js";
import { EMBEDDING, HEAD, jointModules } from "../decoder/layout.js";
import type { JointModule } from "./join-linears.js";

export const WEIGHT_FORMATS = ["stored", "int8", "int4"] as const;
export type WeightFormat = (typeof WEIGHT_FORMATS)[number];

export const weightsOption = option
  .choice(...WEIGHT_FORMATS)
  .default("stored")
  .describe("how the frozen base is held: stored is exact; int8 and int4 are smaller and faster");

export type Matrices = Map<string, StoredTensor | QuantizedTensor>;

/** A tensor as it is held under `format`. At four bits the vocabulary's matrices make models loop, so they keep eight. */
export function heldAs(format: WeightFormat, name: string, stored: StoredTensor): StoredTensor {
  if (format === "stored" || stored.shape.length !== 2) return stored;
  return quantize(stored, name === EMBEDDING || name === `${HEAD}.weight` ? "int8" : format);
}

/** A decoder's matrices as they are loaded when frozen: those of a joint module as one. Nothing is read yet. */
export function frozenMatrices(
  config: DecoderConfig,
  base: ReadonlyMap<string, StoredTensor>,
  format: WeightFormat,
): Matrices {
  const jointOf = new Map<string, JointModule>(
    jointModules(config).flatMap((joint) =>
      joint.parts.map(({ path }) => [`${path}.weight`, joint] as const),
    ),
  );
  const matrices: Matrices = new Map();
  for (const [own, stored] of base) {
    const joint = jointOf.get(own);
    const name = joint ? `${joint.path}.weight` : own;
    if (stored.shape.length !== 2 || matrices.has(name)) continue;
    const parts = joint?.parts.map(({ path }) => base.get(`${path}.weight`) as StoredTensor);
    matrices.set(name, heldAs(format, name, parts ? stackRows(parts) : stored));
  }
  return matrices;
}

/** The memory that a frozen matrix takes. */
export function frozenBytes(
  matrix: StoredTensor | QuantizedTensor,
  { backend }: Backend,
  precision: Precision,
): number {
  const { dtype, shape } = "words" in matrix && backend === "native" ? matrix.words : matrix;
  const isNarrow = {
    native: dtype === "BF16",
    webgpu: dtype !== "F32",
    tensorflow: dtype === "BF16" && precision === "bf16",
    js: false,
  };
  return tf.util.sizeFromShape([...shape]) * (isNarrow[backend] ? 2 : 4);
}

/** Refuses a format that cannot serve, and warns of one that gains nothing. */
export function checkFormat(format: WeightFormat, trainsAll: boolean, { backend }: Backend): void {
  if (format === "stored") return;
  if (trainsAll)
    throw new InputError(
      `Weights in ${format} are frozen, so they cannot all be trained. Train an adapter, or leave out \`weights\`.`,
    );
  if (backend !== "native")
    process.emitWarning(
      `The ${backend} backend widens ${format} weights to fp32, so they save neither memory nor time there.`,
    );
}
