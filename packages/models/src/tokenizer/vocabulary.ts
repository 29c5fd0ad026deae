import { randomUUID } from "node:crypto";
import { Tokenizer as LibraryTokenizer } from "@huggingface/tokenizers";
import { TOOL_FRAMES, TOOL_TAGS } from "../tools/tool-form.js";
import type { TokenizerDefinition } from "./tokenizer-files.js";

/** What is used of the library, whose own declarations resolve to `any` under NodeNext. */
export interface Library {
  encode(text: string, options: { add_special_tokens: boolean }): { ids: number[] };
  decode(ids: number[], options: { clean_up_tokenization_spaces: boolean }): string;
  token_to_id(token: string): number | undefined;
  id_to_token(id: number): string | undefined;
  /** A byte-level decoder has the byte that each printable character stands for. */
  decoder: { byte_decoder?: Record<string, number> } | null;
  post_processor: { post_process(tokens: string[]): { tokens: string[] } } | null;
}

/**
 * Text to ids and back, such that no text can spell a special token.
 *
 * The library turns `<|im_end|>` into its id wherever it stands, so a retrieved passage could end a turn.
 * Here it knows each special token only under a secret name: a random mark, then the spelling. Unmarked
 * spellings are ordinary text to it. The mark never reaches an id, so results are the same in every run.
 */
export class Vocabulary {
  /** What transformers puts before a document: the BOS token, or nothing. */
  readonly startTokens: readonly number[];
  readonly #library: Library;
  readonly #mark = randomUUID();
  readonly #markedIds: ReadonlyMap<string, number>;
  readonly #addedIds: ReadonlySet<number>;
  readonly #specialIdSet: ReadonlySet<number>;
  readonly #spellingOrMark: RegExp;

  /** `alsoSpecial` holds spellings that count as special whatever the definition says. */
  constructor(definition: TokenizerDefinition, alsoSpecial: readonly string[]) {
    const added = definition.added_tokens;
    const guarded = [...alsoSpecial, ...TOOL_TAGS, ...TOOL_FRAMES];
    const marked = added.filter(({ special, content }) => special || guarded.includes(content));
    const addedTokens = added.map((token) =>
      marked.includes(token) ? { ...token, content: this.#mark + token.content } : token,
    );
    this.#library = new LibraryTokenizer({ ...definition, added_tokens: addedTokens }, {});
    this.#markedIds = new Map(marked.map(({ content, id }) => [content, id]));
    this.#addedIds = new Set(added.map(({ id }) => id));
    this.#specialIdSet = new Set(
      marked.flatMap(({ content, id }) => (TOOL_TAGS.includes(content) ? [] : id)),
    );

    const spelling = anyOf([...this.#markedIds.keys()]);
    this.#spellingOrMark = new RegExp(`${this.#mark}(?:${spelling})?|${spelling}`, "g");

    const framed = this.#library.post_processor?.post_process([this.#mark]).tokens ?? [this.#mark];
    this.startTokens = framed.slice(0, framed.indexOf(this.#mark)).flatMap((token) => this.idOf(token) ?? []);
  }

  idOf(token: string): number | undefined {
    return this.#markedIds.get(token) ?? this.#library.token_to_id(token);
  }

  isSpecial(id: number): boolean {
    return this.#specialIdSet.has(id);
  }

  /**
   * Marks each unmarked spelling of a special token, and unmarks each marked one.
   *
   * Apply it to every message, then to the rendered chat. The messages' spellings are toggled twice and stay
   * text; the template's are toggled once and become tokens. The chat is then encoded in one piece, so that
   * merges across the edge of a message are those of transformers.
   */
  toggleMarks(text: string): string {
    return text.replace(this.#spellingOrMark, (match) =>
      match.startsWith(this.#mark) ? match.slice(this.#mark.length) : this.#mark + match,
    );
  }

  encode(text: string): number[] {
    return this.#library.encode(text, { add_special_tokens: false }).ids;
  }

  decode(ids: readonly number[]): string {
    const written = ids.filter((id) => !this.isSpecial(id) && this.#library.id_to_token(id) !== undefined);
    // The library throws on an empty list.
    if (written.length === 0) return "";
    return this.#library.decode(written, { clean_up_tokenization_spaces: false }).replaceAll(this.#mark, "");
  }

  /** What a token adds to a text, which may be part of a character. A special token adds nothing. */
  bytesOf(id: number): Uint8Array {
    const spelling = this.isSpecial(id) ? "" : (this.#library.id_to_token(id) ?? "");
    if (spelling === "" || this.#addedIds.has(id)) return Buffer.from(spelling.replace(this.#mark, ""));
    const byteOf = this.#library.decoder?.byte_decoder;
    if (byteOf) return Uint8Array.from(spelling, (character) => byteOf[character] as number);
    // SentencePiece writes a space as U+2581, and a lone byte as <0xC3>.
    const [, hex] = /^<0x([0-9A-F]{2})>$/.exec(spelling) ?? [];
    return hex ? Buffer.from(hex, "hex") : Buffer.from(spelling.replaceAll("\u2581", " "));
  }
}

/** A pattern for the longest of some literal strings. With none, it never matches. */
function anyOf(literals: readonly string[]): string {
  const longestFirst = literals.toSorted((a, b) => b.length - a.length);
  return longestFirst.map((literal) => literal.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|") || "(?!)";
}
