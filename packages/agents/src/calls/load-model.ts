import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError, type OptionValues, option } from "@proj/core";
import type { LoadPolicyOptions, Policy, WeightFormat } from "@proj/models";
import { type Given, parseValues } from "../context/values.js";
import {
  adapterOptions,
  checkAdapterOptions,
  modelOptions,
  openPolicy,
  type PolicyOptions,
} from "../models/open-policy.js";
import { readRun, runOptions, weightsOf } from "../runs/stored-run.js";
import { type CallOptions, withContext } from "./call-context.js";

const shape = { ...runOptions, ...modelOptions, ...adapterOptions };

export type LoadModelOptions = CallOptions &
  Given<OptionValues<typeof shape>> & {
    /** Further options of `loadPolicy`. By default the model is frozen, and exact unless `precision` is given. */
    loading?: Omit<LoadPolicyOptions, "model">;
  };

/** Loads a run's weights, a tiny model or any other as a policy, with no agent around it. */
export function loadModel({ loading, ...call }: LoadModelOptions = {}): Promise<Policy> {
  return withContext(call, async (context, given) => {
    const { run, ...options } = parseValues(shape, given);
    checkAdapterOptions(options, given);
    const weights = run !== undefined && weightsOf(await readRun(run), given as Partial<PolicyOptions>);
    const chosen = { ...options, ...weights, seed: loading?.seed };
    return openPolicy(chosen, context, { train: "nothing", precision: "fp32", ...loading });
  });
}

export const exportOptions = {
  merged: option.switch.default(false).describe("write a whole model with the adapter added in"),
  out: option.text.optional().describe("the folder to write; for a merged model, by default RUN/merged"),
  model: option.path.optional().describe("the base model, if it is no longer where the run says"),
  weights: modelOptions.weights
    .unwrap()
    .optional()
    .describe("the base to merge into: stored, int8 or int4; by default the one that the run trained on"),
};

export type ExportOptions = CallOptions & Given<OptionValues<typeof exportOptions>> & { run: string };

export interface Exported {
  out: string;
  merged: boolean;
  written: boolean;
  /** The base that the adapter was trained on, or was merged into. A merged model is in fp32 whichever it is. */
  weights?: WeightFormat;
}

/** Writes a run's adapter, or the model with it merged in. With neither `out` nor `merged`, it only says where that is. */
export function exportRun({ run, ...call }: ExportOptions): Promise<Exported> {
  return withContext(call, async (context, given) => {
    const {
      merged,
      model,
      weights: format,
      out = merged ? join(run, "merged") : undefined,
    } = parseValues(exportOptions, given);
    if (format !== undefined && !merged)
      throw new InputError(
        "`weights` chooses the base to merge into, and an adapter is the same on any. Add `merged`, or leave it out.",
      );
    const weights = weightsOf(await readRun(run), { model, weights: format });
    if (out === undefined)
      return { out: weights.adapter ?? weights.model, merged, written: false, weights: weights.weights };
    if ((await readdir(out).catch(() => [])).length > 0)
      throw new InputError(`${out} is not empty. Remove it, or choose another folder with \`out\`.`);
    const policy = await openPolicy(weights, context, { train: "nothing", precision: "fp32" });
    await policy.save({ folder: out, merged }).finally(() => policy.dispose());
    return { out, merged, written: true, weights: weights.weights };
  });
}
