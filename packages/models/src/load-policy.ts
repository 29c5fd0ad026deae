import { randomUUID } from "node:crypto";
import { hashOf, InputError, parseOptions, sum } from "@proj/core";
import { type Backend, currentBackend, ops, type Precision, type StoredTensor, tf } from "@proj/tensor";
import { z } from "zod";
import { parseConfig } from "./decoder/config.js";
import { linearModules, weightShapes } from "./decoder/layout.js";
import { openDecoder } from "./decoder/open-decoder.js";
import { type ModelSource, modelName, resolveModel } from "./hub/resolve-model.js";
import { MemoryPlan } from "./memory-plan.js";
import { Policy } from "./policy.js";
import { type Thinking, thinkingOption } from "./tokenizer/thinking.js";
import { Tokenizer } from "./tokenizer/tokenizer.js";
import { checkAdapterBase } from "./weights/adapter-base.js";
import { readConfigJson } from "./weights/checkpoint.js";
import {
  checkFormat,
  frozenBytes,
  frozenMatrices,
  type Matrices,
  WEIGHT_FORMATS,
  type WeightFormat,
  weightsOption,
} from "./weights/frozen-matrices.js";
import { loadWeights } from "./weights/load-weights.js";
import { type LoraOptions, newAdapter } from "./weights/lora.js";
import { readAdapter } from "./weights/peft.js";
import { cacheQuantized } from "./weights/quantized-cache.js";
import { randomCheckpoint } from "./weights/random-checkpoint.js";
import { shareMatrices } from "./weights/shared-weights.js";
import { trainedThinking } from "./weights/trained-thinking.js";
import { tensorsFingerprint, weightsFingerprint, weightsStamp } from "./weights/weights-fingerprint.js";

export interface LoadPolicyOptions extends ModelSource {
  /** A folder with a PEFT adapter to start from. Without one, `lora` describes a new adapter. */
  adapter?: string;
  /** What training may change. "lora" by default. */
  train?: "lora" | "all" | "nothing";
  lora?: LoraOptions;
  /** By default what the adapter or model was trained with here, and otherwise "off". */
  thinking?: Thinking;
  /** Seeds a new adapter, and random weights. */
  seed?: number;
  /** Draws the weights, so the folder needs only a configuration and a tokenizer. */
  randomWeights?: boolean;
  /** How the frozen base is held. "stored", the default, is exact. "int8" and "int4" are quantised as they load. */
  weights?: WeightFormat;
  /** "fp32" by default. "fastest" is bf16 for quantised weights, and for bf16 ones where the processor has it. */
  precision?: Precision | "fastest";
  /** In bytes. By default half of what is free as work begins, or four fifths of a GPU's memory where that is known. */
  maxMemory?: number;
  /** `false` computes every sequence apart, as trainers without a token tree do. For comparison only. */
  sharePrefixes?: boolean;
}

/** The precision that the work will really have. */
function choosePrecision(
  asked: LoadPolicyOptions["precision"],
  backend: Backend,
  frozen: StoredTensor[],
): Precision {
  if (asked !== "bf16" && asked !== "fastest") return "fp32";
  // The native backend rounds gradients to integers for quantised weights, which every processor multiplies faster.
  if (backend.backend === "native" && frozen.some((matrix) => "words" in matrix)) return "bf16";
  if (backend.hasBf16Dot && frozen.some(({ dtype }) => dtype === "BF16")) return "bf16";
  const lack = backend.hasBf16Dot
    ? "The model has no frozen bf16 weights"
    : "This processor or backend has no bf16 dot products";
  if (asked === "bf16") process.emitWarning(`${lack}, so the work is done in fp32.`);
  return "fp32";
}

/** Loads a decoder, downloading it if need be. What cannot fit the budget is refused before it is read. */
export async function loadPolicy(options: LoadPolicyOptions): Promise<Policy> {
  const { model, train = "lora", seed = 0, sharePrefixes = true, onProgress, signal } = options;
  if (train === "all" && options.adapter) {
    throw new InputError(
      "All weights cannot be trained under an adapter. Merge the adapter, and load the result.",
    );
  }
  const asked = parseOptions(
    z.object({ thinking: thinkingOption, weights: weightsOption }),
    options,
    (name) => `\`${name}\``,
  );
  const backend = await currentBackend();
  const format = asked.weights;
  checkFormat(format, train === "all", backend);
  const check = (json: unknown) => parseConfig(json, model);
  const folder = options.randomWeights ? model : await resolveModel({ model, check, onProgress, signal });
  const declared = check(await readConfigJson(folder));
  const drawing = { seed, bf16: declared.storedAsBf16, deviation: declared.deviation };
  const { config, base } = options.randomWeights
    ? { config: declared, base: randomCheckpoint(weightShapes(declared), drawing) }
    : await openDecoder(folder, declared);
  const modules = linearModules(config);
  const fresh = () => (train === "lora" ? newAdapter(modules, options.lora ?? {}, seed) : undefined);
  const adapter = options.adapter ? await readAdapter(options.adapter, modules, base) : fresh();

  const isTrained = (name: string): boolean => train === (base.has(name) ? "all" : "lora");
  const frozenAs = (held: WeightFormat): Matrices =>
    train === "all" ? new Map() : frozenMatrices(config, base, held);
  const frozen = frozenAs(format);
  const others = [...base]
    .filter(([name, { shape }]) => isTrained(name) || shape.length !== 2)
    .concat([...(adapter?.tensors ?? [])]);
  const precision = choosePrecision(options.precision, backend, [...frozen.values()]);
  const valuesIn = (trained: boolean): number =>
    sum(
      others.map(([name, { shape }]) =>
        isTrained(name) === trained ? tf.util.sizeFromShape([...shape]) : 0,
      ),
    );
  const bytesIn = (matrices: Matrices): number =>
    4 * valuesIn(false) +
    sum(Array.from(matrices.values(), (matrix) => frozenBytes(matrix, backend, precision)));
  const memory = new MemoryPlan(options.maxMemory, config, {
    frozenBytes: bytesIn(frozen),
    trainedValues: valuesIn(true),
    backend,
    bytesByFormat: () => WEIGHT_FORMATS.map((held) => [held, bytesIn(frozenAs(held))]),
  });

  const name = modelName(model);
  let hashing: Promise<string> | undefined;
  const fingerprint = (): Promise<string> => {
    hashing ??= options.randomWeights ? tensorsFingerprint(base) : weightsFingerprint(folder);
    return hashing;
  };
  // By the time that an adapter is saved, the model's files may have been replaced.
  if (train === "lora" && !options.randomWeights) await fingerprint();
  if (options.adapter)
    await checkAdapterBase(options.adapter, { kind: "model", name, fingerprint: await fingerprint() });

  ops().anticipate?.(bytesIn(frozen));
  const thinking = asked.thinking ?? (await trainedThinking(folder, options.adapter)) ?? "off";
  const tokenizer = await Tokenizer.load(folder, thinking);
  const loading = { isTrained, isFrozen: (name: string) => frozen.has(name), precision, signal };
  const content = options.randomWeights
    ? randomUUID()
    : ((await weightsStamp(folder)) ?? (await fingerprint()));
  const key = hashOf([content, format, precision, [...frozen.keys()]]);
  const isCached = format !== "stored" && !options.randomWeights;
  const shared = await shareMatrices(backend, key, async () =>
    loadWeights(isCached ? await cacheQuantized(frozen, await fingerprint(), signal) : frozen, loading),
  );
  const own = await loadWeights(others, loading).catch((error) => {
    shared.release();
    throw error;
  });
  return new Policy({
    name,
    folder,
    config,
    tokenizer,
    thinking,
    base,
    fingerprint,
    weights: new Map([...shared.matrices, ...own]),
    release() {
      shared.release();
      for (const weight of own.values()) weight.dispose();
    },
    lora: adapter,
    memory,
    format,
    precision,
    backend,
    sharePrefixes,
  });
}
