import { adapterOptions, loadModel, modelOptions } from "@proj/agents/models";
import { backendOptions } from "@proj/agents/terminal";
import { omit, option, pick } from "@proj/core";
import { useBackend } from "@proj/tensor";
import { z } from "zod";
import { SHAPE_NAMES, withShape } from "../perf/shapes.js";
import { timeInference } from "../perf/time-inference.js";
import { timeProduct } from "../perf/time-product.js";
import { timeSteps } from "../perf/time-steps.js";
import { timingOptions } from "../perf/timing.js";
import { table } from "../terminal/tables.js";
import type { Invocation, Report } from "./command.js";

const own = {
  suite: option
    .choice("step", "inference", "product")
    .default("step")
    .describe("what to time: step, inference or product"),
  shape: option
    .choice(...SHAPE_NAMES)
    .optional()
    .describe(`random weights in one of these shapes: ${SHAPE_NAMES.join(", ")}`),
  unshared: option.switch.default(false).describe("compute each episode apart, with no token tree"),
  ...timingOptions,
};

export const options = {
  Common: own,
  Model: { ...modelOptions, ...adapterOptions },
  Machine: backendOptions,
};

async function measure({ given, call, terminal }: Invocation): Promise<Record<string, unknown>> {
  const { suite, shape, unshared, ...sizes } = z.object(own).parse(given);
  if (suite === "product") {
    const precision = modelOptions.precision.parse(given.precision) ?? "fp32";
    const weights = modelOptions.weights.parse(given.weights);
    const { device, threads, instructionSet } = await useBackend(pick(given, Object.keys(backendOptions)));
    return {
      weights,
      precision,
      device,
      threads,
      instructionSet,
      unit: "GFLOP/s",
      ...(await timeProduct(weights, precision)),
    };
  }
  const loading = {
    precision: "fastest",
    train: suite === "inference" ? "nothing" : given.allWeights ? "all" : "lora",
    sharePrefixes: !unshared,
    randomWeights: shape !== undefined,
    seed: sizes.seed,
  } as const;
  const loaded = { ...omit(given, Object.keys(own)), ...call, loading };
  const policy = await (shape
    ? withShape(shape, (model) => loadModel({ ...loaded, model }))
    : loadModel(loaded));
  const { model, weights, precision, backend } = policy.describe();
  const timing = { ...sizes, terminal, signal: call.signal };
  const figures =
    suite === "step"
      ? await timeSteps(policy, timing)
      : { unit: "tokens/s", ...(await timeInference(policy, timing)) };
  const { device, threads, instructionSet } = backend;
  return { model: shape ?? model, weights, precision, device, threads, instructionSet, ...figures };
}

function rows(values: object, prefix = ""): string[][] {
  const rounded = (value: unknown): string =>
    typeof value === "number" ? String(Number(value.toFixed(3))) : String(value);
  return Object.entries(values).flatMap(([name, value]) =>
    typeof value === "object" && !Array.isArray(value)
      ? rows(value, `${name}: `)
      : [[prefix + name, [value].flat().map(rounded).join(", ")]],
  );
}

export async function run(invocation: Invocation): Promise<Report> {
  const json = await measure(invocation);
  return { json, text: table(rows(json)) };
}
