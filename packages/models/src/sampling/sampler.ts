import { setImmediate } from "node:timers/promises";
import { InputError, sum } from "@proj/core";
import { tf } from "@proj/tensor";
import { checkTokenIds } from "../decoder/check-token-ids.js";
import { type Decoder, headInput, trainedWeights } from "../decoder/decoder.js";
import { type MemoryPlan, PASS_ROWS } from "../memory-plan.js";
import type { Tokenizer } from "../tokenizer/tokenizer.js";
import { forward } from "../tree/forward.js";
import { tokenSetOf } from "../tree/token-set.js";
import { Trace } from "../tree/trace.js";
import { TreePass } from "../tree/tree-pass.js";
import { watchWeights } from "../weights/watch-weights.js";
import { guessesFor, LONGEST_DRAFT } from "./draft.js";
import { needsLogits } from "./draw-from-logits.js";
import { drawTokens } from "./draw-tokens.js";
import { finished, isFed, type Job, LIKELIEST, prepareDraw, tokensToCome, tryEachJob } from "./job.js";
import { PrefixCache } from "./prefix-cache.js";
import {
  checkRequest,
  checkTemperature,
  type Sample,
  type SampledToken,
  type SampleRequest,
} from "./sample-request.js";

export interface SamplerOptions {
  /** For requests that have none. At 0 the likeliest token is taken. */
  temperature: number;
  /** The bytes that finished requests may keep, for later ones that begin alike. By default they keep a few thousand tokens. */
  cacheMemory?: number;
  /** The most prompt tokens to read between two tokens of the running replies. By default prompts are read whole. */
  prefillTokens?: number;
  /** The policy's next `gradient` reuses the sampler's activations, and runs no forward pass. */
  forTraining?: boolean;
  /**
   * Lets a request that is alone guess its next tokens from its earlier ones, and check them in one pass. It samples the same
   * tokens, but may take a few more numbers from `random` than it uses.
   */
  drafts?: boolean;
  /** Ends every request. */
  signal?: AbortSignal;
}

interface Host {
  decoder: Decoder;
  tokenizer: Tokenizer;
  memory: MemoryPlan;
  sharing: boolean;
  /** If given, activations are recorded, and handed over when the sampler closes. */
  adoptTrace?: (trace: Trace) => void;
}

/** With no `cacheMemory`, a tree is pruned when it has this many tokens more than twice those in use, which is rare and cheap. */
const SPARE_TOKENS = 2048;

/**
 * Decodes all pending requests as one batch, over one token tree and its KV cache. A request may join at
 * any time, and pays only for tokens that the tree lacks. Neither its result nor its failure depends on
 * what else is in the batch. Branches that are no longer in use are pruned, so a sampler can live for ever.
 */
export class Sampler {
  readonly #host: Host;
  readonly #options: SamplerOptions;
  readonly #cache: PrefixCache;
  #weightsAreUnchanged: () => boolean;
  #trace?: Trace;
  #waiting: Job[] = [];
  #active: Job[] = [];
  #running?: Promise<void>;
  /** Whether some path has gone out of use since pruning was last considered. */
  #hasSpareTokens = false;
  #closed = false;

  constructor(host: Host, options: SamplerOptions) {
    checkTemperature(options.temperature);
    this.#host = host;
    this.#options = options;
    this.#cache = new PrefixCache(host.sharing);
    this.#weightsAreUnchanged = watchWeights(trainedWeights(host.decoder));
    if (host.adoptTrace)
      this.#trace = new Trace(host.decoder, this.#cache.tree, host.memory.limitsNow().keepTokens);
  }

  sample(request: SampleRequest): Promise<Sample> {
    return this.#enqueue(request);
  }

  /** The log-probability of each of `tokens` after `context`, which costs nothing if the tree holds it. By default it is untempered. */
  async score(
    request: Pick<SampleRequest, "context" | "temperature" | "signal"> & { tokens: readonly number[] },
  ): Promise<number[]> {
    const { context, tokens, temperature = 0, signal } = request;
    const { config } = this.#host.decoder;
    checkTokenIds("The text to score", tokens, config);
    if (context.length + tokens.length > config.contextLength) {
      throw new InputError(
        `The prompt and the text to score have ${context.length + tokens.length} tokens, and the model's context holds ${config.contextLength}. Shorten them.`,
      );
    }
    if (tokens.length === 0) return [];
    const undrawn = { maxTokens: tokens.length, ignoreEnd: true, temperature, random: () => 0 };
    return (await this.#enqueue({ context, signal, given: tokens, ...undrawn })).logprobs;
  }

  async #enqueue(request: SampleRequest & Pick<Job, "given">): Promise<Sample> {
    const { context, temperature = this.#options.temperature } = request;
    const { config } = this.#host.decoder;
    if (this.#closed) throw new Error("This sampler is closed.");
    request.signal?.throwIfAborted();
    checkRequest(request, config.contextLength);
    checkTokenIds("The prompt", context, config);
    checkTokenIds("The bias", [...(request.bias?.keys() ?? [])], config);
    const maxTokens = Math.min(request.maxTokens, config.contextLength - context.length);
    this.#host.memory.require(context.length + maxTokens);
    return new Promise((resolve, reject) => {
      const progress = { sampled: [], fed: 0, slot: -1, uniform: LIKELIEST, laterUniforms: [] };
      this.#waiting.push({ ...request, maxTokens, temperature, ...progress, resolve, reject });
      this.#running ??= this.#run();
    });
  }

  /** Spares `tokens`, which may grow meanwhile, from pruning between an episode's turns. Call the result to end that. */
  hold(tokens: readonly number[]): () => void {
    const release = this.#cache.hold(tokens);
    return () => {
      release();
      this.#hasSpareTokens = true;
      if (!this.#closed) this.#running ??= this.#run();
    };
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
    const checkSignal = ({ signal }: Job): void => signal?.throwIfAborted();
    try {
      let stepped: boolean;
      do {
        // The episodes that just got a sample run on here, and their next requests join this batch.
        await setImmediate();
        this.#waiting = tryEachJob(this.#waiting, checkSignal);
        this.#goOnWith(tryEachJob(this.#active, checkSignal));
        this.#admit();
        this.#pruneIfDue();
        stepped = this.#active.length > 0;
        if (stepped) await this.#step();
      } while (stepped || this.#waiting.length > 0);
    } catch (error) {
      for (const job of [...this.#active.splice(0), ...this.#waiting.splice(0)]) job.reject(error);
      this.#startAfresh();
    }
    this.#running = undefined;
  }

  /** Keeps only `jobs` active. The others have ended, and the cache notes their paths as recently used. */
  #goOnWith(jobs: Job[]): void {
    if (jobs.length === this.#active.length) return;
    const staying = new Set(jobs);
    for (const job of this.#active) if (!staying.has(job)) this.#cache.noteUse(job.slot);
    this.#hasSpareTokens = true;
    this.#active = jobs;
  }

  /** Feeds prompts to the tree in the order of their arrival, while there is room for all that they may sample. */
  #admit(): void {
    let tokensLeft = this.#options.prefillTokens ?? Infinity;
    const feed = (job: Job): void => {
      const { tree } = this.#cache;
      for (; !isFed(job) && tokensLeft > 0; job.fed++) {
        const { size } = tree;
        job.slot = tree.add(job.slot, job.context[job.fed] as number);
        tokensLeft -= tree.size - size;
      }
    };
    this.#active.forEach(feed);
    if (this.#waiting.length === 0) return;
    if (this.#active.length === 0 && !this.#weightsAreUnchanged()) this.#startAfresh();
    const { memory } = this.#host;
    const limits = memory.limitsNow();
    const limit = this.#host.adoptTrace ? limits.maxTokens : limits.cacheTokens;
    while (this.#waiting.length > 0 && tokensLeft > 0 && this.#active.length < memory.logitRows) {
      const job = this.#waiting[0] as Job;
      if (!this.#makeRoomFor(job, limit)) return;
      this.#waiting.shift();
      const cachedTokens = job.context.length - this.#cache.tree.growth(job.context);
      if (tryEachJob([job], () => job.onStart?.(cachedTokens)).length === 0) continue;
      feed(job);
      this.#active.push(job);
    }
  }

  /**
   * Returns whether the job can start now. If the tree is full, unused paths are pruned where that makes enough room;
   * otherwise the job waits until no other is active, and the whole tree is dropped.
   */
  #makeRoomFor(job: Job, limit: number): boolean {
    const { tree } = this.#cache;
    const promised = sum(this.#active.map(tokensToCome)) + job.maxTokens + tree.growth(job.context);
    if (tree.size + promised <= limit) return true;
    const ends = [...this.#active.map(({ slot }) => slot), tree.endOfPrefix(job.context)];
    const room = this.#trace ? -1 : limit - promised - this.#cache.countInUse(ends);
    if (room >= 0) this.#prune(ends, room / 2, room);
    else if (this.#active.length === 0) this.#startAfresh();
    return room >= 0 || this.#active.length === 0;
  }

  #pruneIfDue(): void {
    // A trace knows its rows by their slots, and training needs every branch.
    if (this.#trace || !this.#hasSpareTokens) return;
    this.#hasSpareTokens = false;
    const { cacheMemory } = this.#options;
    const { size } = this.#cache.tree;
    const budget = cacheMemory === undefined ? undefined : this.#host.memory.tokensIn(cacheMemory);
    if (size <= (budget ?? SPARE_TOKENS)) return;
    const ends = this.#active.map(({ slot }) => slot);
    // With no budget, only the newest path stays, since the next prompt is likely to begin as it does.
    if (budget === undefined) ends.push(size - 1);
    const inUse = this.#cache.countInUse(ends);
    if (size - inUse > (budget ?? SPARE_TOKENS + inUse)) this.#prune(ends, (budget ?? 0) / 2, budget ?? 0);
  }

  #prune(ends: number[], spare: number, most: number): void {
    const newSlots = this.#cache.prune(ends, spare, most);
    for (const job of this.#active) job.slot = newSlots.get(job.slot) as number;
  }

  #startAfresh(): void {
    this.#weightsAreUnchanged = watchWeights(trainedWeights(this.#host.decoder));
    this.#cache.clear();
    this.#trace?.dispose();
    this.#trace = undefined;
  }

  /** Computes the tree's new slots, and gives at least one more token to each request whose prompt has been read. */
  async #step(): Promise<void> {
    const { tree, rows } = this.#cache;
    const reading = this.#active.filter((job) => !isFed(job));
    const guesses: Job[] = [];
    const drawing = tryEachJob(this.#active.filter(isFed), (job) => {
      prepareDraw(job);
      if (this.#mayDraft()) guesses.push(...guessesFor(job, tree));
    });
    const asking = [...drawing, ...guesses];
    // A slot that is already cached is computed again if a request needs its logits.
    const revisited = Int32Array.from(
      new Set(asking.map(({ slot }) => slot).filter((slot) => slot < rows.size)),
    );
    const slots = new Int32Array(revisited.length + tree.size - rows.size).map(
      (_, i) => rows.size + i - revisited.length,
    );
    slots.set(revisited.sort());
    for (let start = 0; start < slots.length; start += PASS_ROWS) {
      await this.#sampleAt(slots.subarray(start, start + PASS_ROWS), asking);
    }
    const unfinished: Job[] = [];
    tryEachJob(drawing, (job) => {
      while (this.#advance(job)) {
        const guess = guesses.shift();
        if (guess?.slot !== job.slot) return void unfinished.push(job);
        job.sampled.push(...guess.sampled);
        job.laterUniforms.shift();
      }
    });
    this.#goOnWith([...unfinished, ...reading]);
  }

  /** A draft pays only where the pass would have one row. Wrong guesses stay in the tree, so they need room. */
  #mayDraft(): boolean {
    const { memory, sharing } = this.#host;
    const [job, other] = this.#active;
    if (!this.#options.drafts || !job || job.given || other || !sharing || this.#trace) return false;
    return this.#cache.tree.size + tokensToCome(job) + LONGEST_DRAFT <= memory.maxTokens;
  }

  /** Hands over a job's newest token, and gives whether the job goes on after it. */
  #advance(job: Job): boolean {
    job.signal?.throwIfAborted();
    const newest = job.sampled.at(-1) as SampledToken;
    job.onToken?.(newest);
    const sample = finished(job, this.#host.tokenizer);
    if (sample) {
      job.resolve(sample);
      return false;
    }
    job.constraint?.accept(newest.token);
    job.slot = this.#cache.tree.add(job.slot, newest.token);
    return true;
  }

  async #sampleAt(slots: Int32Array, drawing: Job[]): Promise<void> {
    const { decoder } = this.#host;
    const { config, head } = decoder;
    const { tree, rows } = this.#cache;
    const last = slots.at(-1) as number;
    const present = new Set(slots);
    const jobs = drawing.filter(({ slot }) => present.has(slot));
    const wanted = Int32Array.from(new Set([last, ...jobs.map(({ slot }) => slot)])).sort();
    const keys = Math.max(rows.size, last + 1);

    const pass = new TreePass(config, tree, slots, wanted, keys);
    const options = { cache: rows, trace: this.#trace, signal: this.#options.signal };
    const output = await forward(decoder, pass, options).finally(() => pass.dispose());
    rows.size = keys;
    const hidden = headInput(decoder, output);
    await drawTokens(hidden, wanted, head, jobs).finally(() => tf.dispose([output, hidden]));
    for (const job of jobs.filter((job) => !job.given && !needsLogits(job))) {
      const newest = job.sampled.at(-1) as SampledToken;
      if (job.allowed && this.#options.forTraining) newest.allowed = tokenSetOf(job.allowed);
      this.#trace?.recordSampled(job.slot, newest, job.temperature || 1);
    }
  }
}
