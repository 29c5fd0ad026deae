/** Matchers of llguidance, which compiles a grammar in milliseconds and refuses what it cannot enforce. */
import { InputError } from "@proj/core";
import type { Policy } from "@proj/models";
import type { GuidanceParser } from "transformers-llguidance";

/** No text has this byte, and llguidance knows a special token by it. */
const SPECIAL = 0xff;

/** A reply, as far as it has been written. */
export interface Draft {
  readonly grammar: string;
  readonly tokens: number[];
}

interface Matcher {
  parser: GuidanceParser;
  /** The reply that it follows, and how many of its tokens it has read. */
  draft?: Draft;
  read: number;
}

/** The binding reads the character U+0100 + B as the byte B. It would misread a vocabulary's own spellings beyond ASCII. */
function spellVocabulary({ tokenizer, config }: Policy): Record<string, number> {
  const vocab: Record<string, number> = {};
  for (let id = 0; id < config.vocabularySize; id++) {
    const own = tokenizer.bytesOf(id);
    const bytes =
      own.length > 0 && !tokenizer.endTokens.includes(id) ? own : [SPECIAL, ...Buffer.from(`<${id}>`)];
    vocab[String.fromCharCode(...Array.from(bytes, (byte) => 0x100 + byte))] = id;
  }
  return vocab;
}

/**
 * A pool of matchers, each of which follows one reply at a time and takes about a second to make. When all
 * are busy, the remaining replies take turns with the last one, until switching has cost as much time as
 * making another.
 */
export class Matchers {
  readonly #all: Matcher[] = [];
  #vocabulary?: Record<string, number>;
  #making?: Promise<void>;
  #makingMs = 0;
  #lostMs = 0;

  constructor(readonly policy: Policy) {}

  /** Await this before the first `maskAfter`. */
  async ready(): Promise<void> {
    if (this.#all.length === 0) await this.#addOne();
  }

  /** Flags the tokens that may come next. The engine's faults are thrown as text. */
  maskAfter(draft: Draft): Uint8Array {
    const { grammar, tokens } = draft;
    const matcher =
      this.#all.find((one) => one.draft === draft) ??
      this.#all.find((one) => !one.draft) ??
      (this.#all.at(-1) as Matcher);
    const { parser } = matcher;
    const [start, isTaken] = [performance.now(), matcher.draft && matcher.draft !== draft];
    if (matcher.draft !== draft) {
      Object.assign(matcher, { draft, read: 0 });
      parser.reset({ type: "lark", grammar });
    }
    while (matcher.read < tokens.length) parser.advance(tokens[matcher.read++] as number);
    const mask = tokens.length > 0 && parser.isComplete() ? this.#onlyEnd(parser) : parser.getTokenMask();
    if (isTaken) this.#lostMs += performance.now() - start;
    // If no other can be made, replies go on taking turns.
    if (this.#lostMs > this.#makingMs) this.#addOne().catch(() => {});
    return mask;
  }

  release(draft: Draft): void {
    for (const matcher of this.#all) if (matcher.draft === draft) matcher.draft = undefined;
  }

  #onlyEnd({ vocabSize }: GuidanceParser): Uint8Array {
    const mask = new Uint8Array(vocabSize);
    mask[this.policy.tokenizer.endTokens[0] as number] = 1;
    return mask;
  }

  #addOne(): Promise<void> {
    this.#making ??= this.#make().finally(() => {
      [this.#making, this.#lostMs] = [undefined, 0];
    });
    return this.#making;
  }

  async #make(): Promise<void> {
    const [end] = this.policy.tokenizer.endTokens;
    if (end === undefined)
      throw new InputError("This model has no end token, so its replies cannot be constrained.");
    const { GuidanceParser } = await import("transformers-llguidance");
    this.#vocabulary ??= spellVocabulary(this.policy);
    const start = performance.now();
    const parser = await GuidanceParser.create(
      { type: "regex", pattern: "." },
      { vocab: this.#vocabulary, eos_token_id: end },
    );
    this.#makingMs = performance.now() - start;
    this.#all.push({ parser, read: 0 });
  }
}
