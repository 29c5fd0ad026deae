import { setImmediate } from "node:timers/promises";
import { type Draw, InputError, ops, tf } from "@proj/tensor";
import type { Decoder } from "./decoder/decoder.js";
import type { MemoryPlan } from "./memory-plan.js";
import type { Random } from "./random.js";
import type { Tokenizer } from "./tokenizer/tokenizer.js";
import { forward } from "./tree/forward.js";
import { KvCache } from "./tree/kv-cache.js";
import { TokenTree } from "./tree/token-tree.js";
import { Trace } from "./tree/trace.js";
import { TreePass } from "./tree/tree-pass.js";

export interface SampleRequest {
  context: readonly number[];
  maxTokens: number;
  /** The sample ends with the token that completes one of these. */
  stop?: readonly string[];
  /** Carries on past end tokens, as a benchmark must. */
  ignoreEnd?: boolean;
  /** Is asked for one number a token, except at temperature 0. */
  random: Random;
}

export interface Sample {
  tokens: number[];
  logprobs: number[];
  entropies: number[];
  /** Runs up to the end of the stop string, though the last token may hold more. */
  text: string;
  stopReason: "end" | "stop" | "length";
}

export interface SamplerOptions {
  /** At 0 the likeliest token is taken, and log-probabilities are untempered. */
  temperature: number;
  signal?: AbortSignal;
}

interface Job extends SampleRequest {
  draws: Draw[];
  /** The slot of the last token that the model has been, or is about to be, given. */
  slot: number;
  resolve(sample: Sample): void;
  reject(error: unknown): void;
}

interface Host {
  decoder: Decoder;
  tokenizer: Tokenizer;
  memory: MemoryPlan;
  sharing: boolean;
  /** If given, activations are recorded, and handed over when the sampler closes. */
  adoptTrace?: (trace: Trace) => void;
}

const PREFILL_ROWS = 1024;

/**
 * Decodes all pending requests as one batch, over one token tree and its KV cache, which last until
 * `close`. A request may join at any time, and pays only for tokens that the tree lacks. Its result
 * does not depend on what else is in the batch.
 */
export class Sampler {
  readonly #host: Host;
  readonly #options: SamplerOptions;
  readonly #cache = new KvCache();
  #tree: TokenTree;
  #trace?: Trace;
  #waiting: Job[] = [];
  #active: Job[] = [];
  #running?: Promise<void>;
  #closed = false;

  constructor(host: Host, options: SamplerOptions) {
    if (!(options.temperature >= 0 && options.temperature < Infinity)) {
      throw new InputError(`temperature must be 0 or more, not ${options.temperature}.`);
    }
    this.#host = host;
    this.#options = options;
    this.#tree = new TokenTree(host.sharing);
    if (host.adoptTrace) this.#trace = new Trace(host.decoder, this.#tree, host.memory.keepTokens);
  }

  async sample(request: SampleRequest): Promise<Sample> {
    const { length } = request.context;
    const { contextLength } = this.#host.decoder.config;
    if (this.#closed) throw new Error("This sampler is closed.");
    if (length === 0) throw new InputError("The prompt is empty. Give it at least one token.");
    if (length >= contextLength) {
      throw new InputError(
        `The prompt has ${length} tokens, and the model's context holds ${contextLength} with the reply. Shorten the prompt.`,
      );
    }
    if (!Number.isInteger(request.maxTokens) || request.maxTokens < 1) {
      throw new InputError(`maxTokens must be a whole number from 1 up, not ${request.maxTokens}.`);
    }
    const maxTokens = Math.min(request.maxTokens, contextLength - length);
    this.#host.memory.require(length + maxTokens);
    return new Promise((resolve, reject) => {
      this.#waiting.push({ ...request, maxTokens, draws: [], slot: -1, resolve, reject });
      this.#running ??= this.#run();
    });
  }

  /** Waits for pending requests, then frees the cache. */
  async close(): Promise<void> {
    this.#closed = true;
    await this.#running;
    this.#cache.clear();
    if (this.#trace) this.#host.adoptTrace?.(this.#trace);
    this.#trace = undefined;
  }

  async #run(): Promise<void> {
    try {
      do {
        // The episodes that just got a sample run on here, and their next requests join this batch.
        await setImmediate();
        this.#admit();
        if (this.#active.length > 0) await this.#step();
      } while (this.#waiting.length + this.#active.length > 0);
    } catch (error) {
      for (const job of [...this.#active.splice(0), ...this.#waiting.splice(0)]) job.reject(error);
      this.#startAfresh();
    }
    this.#running = undefined;
  }

  /** Takes in requests while there is room for all that they may sample. A full tree is dropped when idle. */
  #admit(): void {
    const { memory } = this.#host;
    let promised = this.#active.reduce((sum, job) => sum + job.maxTokens - job.draws.length, 0);
    for (let job = this.#waiting[0]; job && this.#active.length < memory.logitRows; job = this.#waiting[0]) {
      if (this.#tree.size + promised + this.#tree.growth(job.context) + job.maxTokens > memory.maxTokens) {
        if (this.#active.length > 0) return;
        this.#startAfresh();
      }
      job.slot = this.#tree.addPath(job.context).at(-1) as number;
      promised += job.maxTokens;
      this.#active.push(job);
      this.#waiting.shift();
    }
  }

  #startAfresh(): void {
    this.#cache.clear();
    this.#tree = new TokenTree(this.#host.sharing);
    this.#trace?.dispose();
    this.#trace = undefined;
  }

  /** Computes the tree's new slots, and gives each active request one more token. */
  async #step(): Promise<void> {
    // A slot that is already cached is computed again if a request needs its logits.
    const { size } = this.#cache;
    const revisited = Int32Array.from(
      new Set(this.#active.map(({ slot }) => slot).filter((slot) => slot < size)),
    );
    const slots = new Int32Array(revisited.length + this.#tree.size - size).map(
      (_, i) => size + i - revisited.length,
    );
    slots.set(revisited.sort());
    for (let start = 0; start < slots.length; start += PREFILL_ROWS) {
      await this.#drawAt(slots.subarray(start, start + PREFILL_ROWS));
    }
    this.#active = this.#active.filter((job) => {
      const sample = finished(job, this.#host.tokenizer);
      if (sample) job.resolve(sample);
      else job.slot = this.#tree.add(job.slot, (job.draws.at(-1) as Draw).token);
      return !sample;
    });
  }

  async #drawAt(slots: Int32Array): Promise<void> {
    const { decoder } = this.#host;
    const { config, head } = decoder;
    const temperature = this.#options.temperature || 1;
    const last = slots.at(-1) as number;
    const present = new Set(slots);
    const jobs = this.#active.filter(({ slot }) => present.has(slot));
    const wanted = Int32Array.from(new Set([last, ...jobs.map(({ slot }) => slot)])).sort();
    const keys = Math.max(this.#cache.size, last + 1);

    const pass = new TreePass(config, this.#tree, slots, wanted, keys);
    const options = { cache: this.#cache, trace: this.#trace, signal: this.#options.signal };
    const output = await forward(decoder, pass, options).finally(() => pass.dispose());
    this.#cache.size = keys;
    const hidden = ops().rmsNorm(output, head.norm, config.normEpsilon);
    const draws = await ops()
      .draw(hidden, head.weight, {
        rows: Int32Array.from(jobs, ({ slot }) => wanted.indexOf(slot)),
        uniforms: Float64Array.from(jobs, ({ random }) => (this.#options.temperature ? random() : -1)),
        temperature,
        lora: head.lora,
      })
      .finally(() => tf.dispose([output, hidden]));
    for (const [i, job] of jobs.entries()) {
      job.draws.push(draws[i] as Draw);
      this.#trace?.recordDraw(job.slot, draws[i] as Draw, temperature);
    }
  }
}

/** The job's sample, if its last token ends it. An end token or a stop string at the limit is no truncation. */
function finished({ draws, maxTokens, stop = [], ignoreEnd }: Job, tokenizer: Tokenizer): Sample | undefined {
  const tokensFrom = (start: number): number[] => draws.slice(start).map(({ token }) => token);
  const ended = !ignoreEnd && tokenizer.endTokens.includes((draws.at(-1) as Draw).token);
  // A token is a byte at least, so a stop string that the last one completed lies within these few.
  const stopped = stop.some((text) =>
    tokenizer.decode(tokensFrom(-Buffer.byteLength(text) - 1)).includes(text),
  );
  if (!ended && !stopped && draws.length < maxTokens) return undefined;

  const tokens = tokensFrom(0);
  const text = tokenizer.decode(tokens);
  const stopEnds = stop.filter((part) => text.includes(part)).map((part) => text.indexOf(part) + part.length);
  return {
    tokens,
    logprobs: draws.map(({ logprob }) => logprob),
    entropies: draws.map(({ entropy }) => entropy),
    text: text.slice(0, Math.min(text.length, ...stopEnds)),
    stopReason: ended ? "end" : stopped ? "stop" : "length",
  };
}
