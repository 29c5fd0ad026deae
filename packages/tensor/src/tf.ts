import { createRequire } from "node:module";

/**
 * TensorFlow.js, for people who write an objective or a model. It is required, not imported,
 * because Node spends 200 ms scanning its CommonJS bundles for named exports.
 */
export const tf: typeof import("@tensorflow/tfjs") = createRequire(import.meta.url)("@tensorflow/tfjs");

export type { Scalar, Tensor, Tensor1D, Tensor2D, Variable } from "@tensorflow/tfjs";
