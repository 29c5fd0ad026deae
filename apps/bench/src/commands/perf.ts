import { useBackend } from "@proj/tensor";
import type { Context, Report } from "../command.js";
import { openPolicy } from "../open-policy.js";
import { withShape } from "../perf/shapes.js";
import { timeInference } from "../perf/time-inference.js";
import { timeProduct } from "../perf/time-product.js";
import { timeSteps } from "../perf/time-steps.js";
import { BACKEND } from "../settings/groups.js";
import { pick } from "../settings/settings.js";
import { table } from "../terminal/tables.js";

async function measure(context: Context): Promise<Record<string, unknown>> {
  const { settings } = context;
  const { suite = "step", shape } = settings;
  if (suite === "product") {
    const { precision = "fp32" } = settings;
    const { device, threads, instructionSet } = await useBackend(pick(settings, BACKEND));
    return { precision, device, threads, instructionSet, unit: "GFLOP/s", ...(await timeProduct(precision)) };
  }
  const options = {
    precision: "fastest" as const,
    sharePrefixes: !settings.unshared,
    ...(suite === "inference" && { train: "nothing" as const }),
  };
  const policy = await (shape
    ? withShape(shape, (model) =>
        openPolicy({ ...context, settings: { ...settings, model } }, { ...options, randomWeights: true }),
      )
    : openPolicy(context, options));
  const { model, precision, backend } = policy.describe();
  const figures =
    suite === "step"
      ? await timeSteps(policy, context)
      : { unit: "tokens/s", ...(await timeInference(policy, context)) };
  const { device, threads, instructionSet } = backend;
  return { model: shape ?? model, precision, device, threads, instructionSet, ...figures };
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

export async function run(context: Context): Promise<Report> {
  const json = await measure(context);
  return { json, text: table(rows(json)) };
}
