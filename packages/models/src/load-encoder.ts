import { currentBackend, InputError } from "@proj/tensor";
import { parseEncoderConfig } from "./encoder/config.js";
import { Encoder } from "./encoder/encoder.js";
import { loadEncoderTokenizer, TOKENIZER_CONFIG } from "./encoder/encoder-tokenizer.js";
import { plainName, WORDS, weightShapes } from "./encoder/layout.js";
import { type Prefixes, readSentenceFiles, SENTENCE_FILES } from "./encoder/sentence-files.js";
import { MODEL_CARD, usualPrefixes } from "./encoder/usual-prefixes.js";
import { WeightDigests } from "./encoder/weight-digests.js";
import type { DownloadProgress } from "./hub/download-model.js";
import { modelName, resolveModel } from "./hub/resolve-model.js";
import { openCheckpoint, readConfigJson } from "./weights/checkpoint.js";
import { loadWeights } from "./weights/load-weights.js";
import { randomCheckpoint } from "./weights/random-checkpoint.js";

export interface LoadEncoderOptions {
  /** A folder, or a name on the Hugging Face hub with an optional `@revision`. */
  model: string;
  /** What training may change. "nothing" by default. */
  train?: "nothing" | "all";
  /** Put before each text of that kind, in place of the model's own. */
  prefixes?: Partial<Prefixes>;
  /** Draws the weights, so the folder needs only a configuration and a tokenizer. */
  randomWeights?: boolean;
  /** Seeds random weights. */
  seed?: number;
  onProgress?: (progress: DownloadProgress) => void;
  signal?: AbortSignal;
}

const OPTIONAL_FILES = [...SENTENCE_FILES, TOKENIZER_CONFIG, "special_tokens_map.json", MODEL_CARD];

/** Loads a BERT sentence encoder, downloading it if need be. What is not supported is refused before its weights are. */
export async function loadEncoder(options: LoadEncoderOptions): Promise<Encoder> {
  const { model, train = "nothing", randomWeights, seed = 0, onProgress, signal } = options;
  if (train !== "nothing" && train !== "all")
    throw new InputError(`An encoder cannot train "${train}". Choose "all" or "nothing".`);
  await currentBackend();
  const check = (json: unknown) => parseEncoderConfig(json, model);
  const checkFolder = (folder: string) => readSentenceFiles(folder, model);
  const name = modelName(model);
  const folder = randomWeights
    ? name
    : await resolveModel({ model, optionalFiles: OPTIONAL_FILES, check, checkFolder, onProgress, signal });
  const config = check(await readConfigJson(folder));
  const declared = await checkFolder(folder);
  const tokenizer = await loadEncoderTokenizer(folder, { ...config, ...declared });

  const shapes = weightShapes(config);
  // Every row is drawn, or unrelated words would start with one embedding.
  const base = randomWeights
    ? randomCheckpoint(shapes, { seed, mostDraws: Infinity })
    : await openCheckpoint(folder, shapes, plainName);
  const digests = new WeightDigests();
  const weights = await loadWeights(
    Array.from(base, ([name, tensor]) => [name, digests.watch(name, tensor)]),
    {
      isTrained: () => train === "all",
      isFrozen: (name) => train === "nothing" && shapes.get(name)?.length === 2,
      precision: "fp32",
      signal,
    },
  );

  const wordsDigest = digests.current().get(WORDS) as string;
  const own =
    declared.prefixes ?? (await usualPrefixes({ name, origin: config.origin, folder, wordsDigest }));
  const { query = own.query, passage = own.passage } = options.prefixes ?? {};
  const settings = { ...declared, maxTokens: tokenizer.maxTokens, prefixes: { query, passage } };
  return new Encoder({ name, folder, config, settings, tokenizer, base, weights, digests });
}
