/**
 * A run's `config.json` has, as its `metadata`, the agent's name and every option as it was resolved, prompts included.
 * So a run is the same agent whatever the defaults have since become.
 */
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { checkGiven, InputError, type OptionShape, omit, option, pick, withoutSecrets } from "@proj/core";
import type { RunConfig } from "@proj/grpo";
import type { Thinking, WeightFormat } from "@proj/models";
import { absolutePaths, isAddress, mapPaths, pathNames, quoted, type Values } from "../context/values.js";
import { upgradeMetadata } from "./version-1.js";

export const runOptions = {
  run: option.text.optional().describe("a run folder, whose model, adapter and options are used"),
};

export interface RunMetadata extends Values {
  /** A run that `train` of `@proj/grpo` wrote has none. */
  agent?: string;
  /** Where the run was when its paths were stored. */
  folder?: string;
  corpusFingerprint?: string;
  thinking?: Thinking;
  /** The options that held a key or a password, and were stored without it. */
  withheld?: string[];
}

export interface StoredRun {
  folder: string;
  config: RunConfig;
  metadata: RunMetadata;
}

export async function readRun(folder: string): Promise<StoredRun> {
  // Loaded on use, so that a search by BM25 never pays for TensorFlow.js.
  const config = await (await import("@proj/grpo")).readRunConfig(folder);
  const isCurrent = config.version > 1 && "agent" in config.metadata;
  const metadata = isCurrent ? config.metadata : await upgradeMetadata(folder, config);
  return { folder, config, metadata: { ...pick(config.policy, ["model", "precision"]), ...metadata } };
}

/** The run that a folder of weights, such as `RUN/adapter`, lies in. */
export async function runContaining(weights: string | undefined): Promise<StoredRun | undefined> {
  return weights === undefined || !existsSync(weights) ? undefined : runIn(join(weights, ".."));
}

/** The run in a folder, if it holds one. Another trainer's folder may look much like one. */
async function runIn(folder: string): Promise<StoredRun | undefined> {
  const config = await readFile(join(folder, "config.json"), "utf8").catch(() => "");
  return /^\{\s*"version": ?\d+,\s*"policy"/.test(config) ? readRun(folder) : undefined;
}

/** Options as they may be written to a file: with whole paths, and with no key in an address. */
export function storable(shape: OptionShape, options: Values): Values {
  const scrubbed = mapPaths(omit(options, []), Object.keys(options), withoutSecrets);
  return absolutePaths(scrubbed, pathNames(shape));
}

export function withheldNames(options: Values): string[] {
  const hasSecret = (value: unknown): boolean =>
    isAddress(value) && withoutSecrets(value as string) !== value;
  return Object.keys(options).filter((name) => [options[name]].flat().some(hasSecret));
}

/** A path as seen from where the run is now, if the file has come along with it. */
function relocated({ folder, metadata }: StoredRun, path: string): string {
  if (metadata.folder === undefined || resolve(path) !== path) return path;
  const moved = resolve(folder, relative(metadata.folder, path));
  return existsSync(moved) ? moved : path;
}

/** The run's values for the options of `shape` that are not `given`. */
export function storedOptions(run: StoredRun, shape: OptionShape, given: Values = {}): Values {
  const stored = omit(pick(run.metadata, Object.keys(shape)), replacedBy(given, run.metadata));
  const withheld = run.metadata.withheld?.find((name) => name in stored && given[name] === undefined);
  if (withheld) {
    throw new InputError(
      `The run ${run.folder} used ${stored[withheld]} with a key, which it did not store. Give ${quoted(withheld)} again.`,
    );
  }
  const checked = checkGiven(shape, stored, (name) => `"${name}" in the run ${run.folder}`);
  return mapPaths(checked, pathNames(shape), (path) => relocated(run, path));
}

/**
 * The stored options to drop because of what the user has given. New `data` drops `moreData`, new passages drop the old
 * corpus and index, and a new index or encoder can change the kind of search.
 */
function replacedBy({ data, corpus, index, encoder }: Values, { retriever }: Values): string[] {
  const isBuilt = typeof index === "string" && existsSync(index);
  const otherPassages = (corpus ?? index) !== undefined;
  const otherSearch =
    (otherPassages && isAddress(retriever)) ||
    (isBuilt && retriever === "hybrid") ||
    (encoder !== undefined && retriever === "bm25");
  return [
    ...(data === undefined ? [] : ["moreData"]),
    ...(otherPassages ? ["corpus", "index"] : []),
    ...(isBuilt ? ["encoder"] : []),
    ...(otherSearch ? ["retriever"] : []),
  ];
}

export interface Weights {
  model: string;
  adapter?: string;
  thinking?: Thinking;
  weights?: WeightFormat;
}

/** What a run trained. A model that is `given` stands in for the run's base. */
export function weightsOf(run: StoredRun, given: Partial<Weights> = {}): Weights {
  if (given.adapter) throw new InputError("`run` brings its own adapter. Leave out `adapter` or `run`.");
  const [adapter, model] = [join(run.folder, "adapter"), join(run.folder, "model")];
  const thinking = given.thinking ?? run.metadata.thinking;
  const weights = given.weights ?? run.config.policy.weights;
  if (existsSync(model)) return { model, thinking, weights };
  if (!existsSync(adapter))
    throw new InputError(`${run.folder} has no adapter yet. Train it further with \`resume\`.`);
  return { model: given.model ?? baseModelOf(run), adapter, thinking, weights };
}

/** Where `model` or `adapter` names a run, or the adapter in one, the weights that it trained and the model under them. */
export async function startingWeights({
  model,
  adapter,
  weights,
}: Partial<Weights>): Promise<Partial<Weights>> {
  const runAt = (path?: string) => (path === undefined ? undefined : runIn(path));
  const [ofModel, ofAdapter] = [await runAt(model), await runAt(adapter)];
  if (ofModel) return omit(weightsOf(ofModel, { adapter, weights }), []);
  if (ofAdapter) return omit(weightsOf(ofAdapter, { model, weights }), []);
  const around = model === undefined ? await runContaining(adapter) : undefined;
  return around ? { model: baseModelOf(around), weights: weights ?? around.config.policy.weights } : {};
}

export function baseModelOf(run: StoredRun): string {
  return relocated(run, run.metadata.model as string);
}

/** The retriever that a run trained, if it trained one. */
export function retrieverOf({ folder }: StoredRun): { queryAdapter?: string } {
  const queryAdapter = join(folder, "retriever");
  return existsSync(queryAdapter) ? { queryAdapter } : {};
}

/** A name under `runs/` that no earlier run has. */
export function newFolderName(kind: string): string {
  const digits = new Date().toISOString().replace(/\D/g, "");
  return `runs/${kind}-${digits.replace(/^(.{8})(.{6})/, "$1-$2-")}`;
}
