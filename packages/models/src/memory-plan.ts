import { InputError } from "@proj/core";
import { type Backend, usableMemory } from "@proj/tensor";
import type { DecoderConfig } from "./decoder/design.js";
import { floatsPerToken } from "./decoder/layout.js";
import { memoryWithinReach } from "./free-memory.js";

/** Node, TensorFlow.js, the tokenizer and the task data. */
const RUNTIME_BYTES = 350e6;
/** A sampler computes at most this many tokens in one pass. */
export const PASS_ROWS = 1024;
const LOGIT_BYTES = 64e6;
/** A GPU needs many rows at once to be busy, so there logits may take this share of the budget, up to a limit. */
const GPU_LOGITS = { share: 1 / 64, bytes: 512e6 };
/** Fewer tokens than this would hold no useful prompt. */
const LEAST_TOKENS = 64;
/** Larger micro-batches run no faster, and leave the processor's caches. */
const AMPLE_TOKENS = 4096;
/** Without a budget, a micro-batch's backward pass is given this much. Changing it changes the order of sums. */
const MICRO_BATCH_BYTES = 2e9;
/** Without a budget, a policy takes this share of the free memory, so that two runs which start at once both fit. */
const SHARE_OF_FREE = 0.5;

export interface TreeLimits {
  /** A tree up to this size keeps all its activations. A larger one recomputes them, layer by layer. */
  keepTokens: number;
  /** Requests wait rather than make a training sampler's tree larger than this. */
  maxTokens: number;
  /** The same for any other sampler, which keeps only keys and values. */
  cacheTokens: number;
}

interface ModelFootprint {
  frozenBytes: number;
  trainedValues: number;
  backend: Backend;
  /** What `frozenBytes` would be under each value of the option `weights`, the most exact first. */
  bytesByFormat?: () => [format: string, bytes: number][];
}

function gigabytes(bytes: number): string {
  return `${(Math.ceil(bytes / 1e7) / 100).toFixed(2)} GB`;
}

/**
 * Turns bytes into limits in tokens. Micro-batches decide the order of a gradient's sum, so they never depend on what is
 * free. `limitsNow` may, since it decides only how fast the same numbers are computed.
 */
export class MemoryPlan {
  /** No sequence is longer than this. */
  readonly maxTokens: number;
  /** How many rows of logits may exist at once. */
  readonly logitRows: number;
  /** Micro-batches are cut as under this budget. A resumed run sets it to the one that it began with. */
  microBatchBudget: number | undefined;
  /** The user's budget, or else four fifths of all that the device or machine has. */
  readonly #ceiling: number;
  readonly #followsFreeMemory: boolean;
  readonly #fixedBytes: number;
  readonly #savings: () => [format: string, bytes: number][];
  readonly #bytesPerToken: number;
  readonly #cacheBytesPerToken: number;
  readonly #activationBytesPerToken: number;

  constructor(
    /** The user's `maxMemory`, if they gave one. */
    readonly budget: number | undefined,
    config: DecoderConfig,
    { frozenBytes, trainedValues, backend, bytesByFormat = () => [] }: ModelFootprint,
  ) {
    this.#savings = () => bytesByFormat().map(([format, bytes]) => [format, frozenBytes - bytes]);
    this.#ceiling = budget ?? Math.floor(0.8 * (backend.deviceMemoryBytes ?? usableMemory()));
    this.#followsFreeMemory = budget === undefined && backend.deviceMemoryBytes === undefined;
    this.microBatchBudget = this.#followsFreeMemory ? undefined : this.#ceiling;

    const { cached, outputs, kept, backward } = floatsPerToken(config);
    // The cache has room to grow by a quarter.
    const cache = 1.25 * cached;
    const logitBytes = Math.max(
      LOGIT_BYTES,
      backend.device.startsWith("gpu") ? Math.min(this.#ceiling * GPU_LOGITS.share, GPU_LOGITS.bytes) : 0,
    );
    this.logitRows = Math.ceil(logitBytes / (4 * config.vocabularySize));
    // A trained value has two moments, a gradient, a reference copy, and a copy in a joint or while it is saved.
    this.#fixedBytes = RUNTIME_BYTES + 2 * logitBytes + frozenBytes + 6 * 4 * trainedValues;
    this.#bytesPerToken = 4 * (cache + outputs + backward);
    this.#cacheBytesPerToken = 4 * cache;
    this.#activationBytesPerToken = 4 * kept;
    this.maxTokens = this.#limitsWithin(this.#ceiling).maxTokens;
    this.require(LEAST_TOKENS, "This model");
  }

  limitsNow(): TreeLimits {
    if (!this.#followsFreeMemory) return this.#limitsWithin(this.#ceiling);
    const room = SHARE_OF_FREE * Math.max(0, memoryWithinReach() - this.#fixedBytes);
    const limits = this.#limitsWithin(Math.min(this.#ceiling, this.#fixedBytes + room));
    // Training needs room for a micro-batch in any case, so a smaller tree would be slower and save nothing.
    const maxTokens = Math.max(limits.maxTokens, this.microBatchTokens(0, false));
    return { ...limits, maxTokens, cacheTokens: Math.max(limits.cacheTokens, maxTokens) };
  }

  /** How many tokens' keys and values fit in so many bytes. */
  tokensIn(bytes: number): number {
    return Math.floor(bytes / this.#cacheBytesPerToken);
  }

  /**
   * The most tokens that a micro-batch may hold once a sequence of `length` tokens has joined it. The limit is higher
   * if the micro-batch already holds most of that sequence, since a cut there would compute the shared tokens twice.
   */
  microBatchTokens(length: number, sharesMost: boolean): number {
    if (this.microBatchBudget !== undefined) {
      const { keepTokens, maxTokens } = this.#limitsWithin(this.microBatchBudget);
      return Math.min(this.maxTokens, sharesMost ? maxTokens : Math.min(keepTokens, AMPLE_TOKENS));
    }
    const usual = Math.floor(MICRO_BATCH_BYTES / this.#bytesPerToken);
    // Only a machine that could not hold such a micro-batch, even if idle, cuts smaller ones.
    return Math.min(this.maxTokens, sharesMost ? Math.max(usual, 2 * length) : Math.min(usual, AMPLE_TOKENS));
  }

  require(tokens: number, subject = `A sequence of ${tokens} tokens`): void {
    if (tokens <= this.maxTokens) return;
    const needed = this.#fixedBytes + tokens * this.#bytesPerToken;
    const [format, saved = 0] = this.#savings().find(([, bytes]) => needed - bytes <= this.#ceiling) ?? [];
    const smaller = format
      ? `Set \`weights\` to ${format}, which needs ${gigabytes(needed - saved)}. Or raise`
      : "Raise";
    throw new InputError(
      `${subject} needs ${gigabytes(needed)}, but the memory budget is ${gigabytes(this.#ceiling)}. ${smaller} \`maxMemory\`, or use a smaller model or shorter text.`,
    );
  }

  #limitsWithin(bytes: number): TreeLimits {
    const room = bytes - this.#fixedBytes;
    const maxTokens = Math.floor(room / this.#bytesPerToken);
    return {
      keepTokens: Math.floor(room / (this.#bytesPerToken + this.#activationBytesPerToken)),
      maxTokens,
      cacheTokens: Math.max(maxTokens, this.tokensIn(room - PASS_ROWS * this.#bytesPerToken)),
    };
  }
}
