import { randomUUID } from "node:crypto";
import { Tokenizer as LibraryTokenizer } from "@huggingface/tokenizers";
import type { TokenizerDefinition } from "./tokenizer-files.js";

/** What is used of the library, whose own declarations resolve to `any` under NodeNext. */
export interface Library {
  encode(text: string, options: { add_special_tokens: boolean }): { ids: number[] };
  decode(ids: number[], options: { clean_up_tokenization_spaces: boolean }): string;
  token_to_id(token: string): number | undefined;
  id_to_token(id: number): string | undefined;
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
  readonly #specialIds: ReadonlyMap<string, number>;
  readonly #specialIdSet: ReadonlySet<number>;
  readonly #spellingOrMark: RegExp;

  /** `alsoSpecial` holds spellings that count as special whatever the definition says. */
  constructor(definition: TokenizerDefinition, alsoSpecial: readonly string[]) {
    const specialIds = new Map<string, number>();
    const addedTokens = definition.added_tokens.map((token) => {
      if (!token.special && !alsoSpecial.includes(token.content)) return token;
      specialIds.set(token.content, token.id);
      return { ...token, content: this.#mark + token.content };
    });
    this.#library = new LibraryTokenizer({ ...definition, added_tokens: addedTokens }, {});
    this.#specialIds = specialIds;
    this.#specialIdSet = new Set(specialIds.values());

    const spelling = anyOf([...specialIds.keys()]);
    this.#spellingOrMark = new RegExp(`${this.#mark}(?:${spelling})?|${spelling}`, "g");

    const framed = this.#library.post_processor?.post_process([this.#mark]).tokens ?? [this.#mark];
    this.startTokens = framed.slice(0, framed.indexOf(this.#mark)).flatMap((token) => this.idOf(token) ?? []);
  }

  idOf(token: string): number | undefined {
    return this.#specialIds.get(token) ?? this.#library.token_to_id(token);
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
    return written.length === 0 ? "" : this.#library.decode(written, { clean_up_tokenization_spaces: false });
  }
}

/** A pattern for the longest of some literal strings. With none, it never matches. */
function anyOf(literals: readonly string[]): string {
  const longestFirst = literals.toSorted((a, b) => b.length - a.length);
  return longestFirst.map((literal) => literal.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|") || "(?!)";
}
