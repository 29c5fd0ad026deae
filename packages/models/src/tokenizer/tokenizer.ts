import { InputError } from "@proj/core";
import { TAGGED, type ToolForm, writeReply } from "../tools/tool-form.js";
import { withToolsAsText } from "../tools/tools-as-text.js";
import { ChatTemplate } from "./chat-template.js";
import type { ChatPrompt, Message, Prompt } from "./prompt.js";
import type { Thinking } from "./thinking.js";
import { readTokenizerFiles, type TokenizerFiles } from "./tokenizer-files.js";
import { Vocabulary } from "./vocabulary.js";

/** A long text is counted in pieces, and a cut through a word or a character makes a few tokens more. */
const PIECE = { characters: 4096, extraTokens: 8 };

/** A checkpoint's tokenizer and chat template. Special tokens come from the template alone, never from text. */
export class Tokenizer {
  /** The ids that end a reply, first the one that the chat template ends it with. */
  readonly endTokens: readonly number[];
  /** It is "template" too where "on" or "off" makes no difference to the prompts. */
  readonly thinking: Thinking;
  /** How the model writes calls: as its template does, or else in the tagged form that its prompts then describe. */
  readonly toolForm: ToolForm;
  readonly #vocabulary: Vocabulary;
  readonly #template: ChatTemplate | undefined;

  static async load(folder: string, thinking: Thinking = "off"): Promise<Tokenizer> {
    const files = await readTokenizerFiles(folder);
    try {
      return new Tokenizer(files, thinking);
    } catch (cause) {
      throw new InputError(
        `Cannot use the tokenizer or chat template in ${folder}: ${(cause as Error).message}. Restore the model's own files, or choose another model.`,
        { cause },
      );
    }
  }

  private constructor(
    { definition, namedTokens, chatTemplate, configuredEndTokens }: TokenizerFiles,
    thinking: Thinking,
  ) {
    this.#vocabulary = new Vocabulary(definition, Object.values(namedTokens));
    const isToken = (text: string): boolean => this.#vocabulary.idOf(text) !== undefined;
    this.#template =
      chatTemplate === undefined ? undefined : new ChatTemplate(chatTemplate, namedTokens, thinking, isToken);
    this.thinking = this.#template?.isOverruled ? thinking : "template";
    this.toolForm = this.#template?.toolForm ?? TAGGED;
    const own =
      namedTokens.eos_token === undefined ? undefined : this.#vocabulary.idOf(namedTokens.eos_token);
    const configured = [own, ...configuredEndTokens].filter((id) => id !== undefined);
    // Llama 3.0 and Qwen's base models name the end of a document as their `eos_token`.
    const closing = this.#encodeChat(this.#template?.endOfReply ?? "", "");
    const endOfTurn = closing
      .slice(this.#firstVisible(closing))
      .slice(0, 1)
      .filter((id) => this.#vocabulary.isSpecial(id) || configured.includes(id));
    this.endTokens = [...new Set([...endOfTurn, ...configured, ...this.#endOfCalls()])];
  }

  /** The ids of a text, with nothing added. */
  encode(text: string): number[] {
    return this.#vocabulary.encode(text);
  }

  /** The ids of a plain document's start: the BOS token, if the model has one put there, then the text. */
  encodeText(text: string): number[] {
    return [...this.#vocabulary.startTokens, ...this.encode(text)];
  }

  /** The ids that lead up to the model's reply. With no chat template, the messages are plain paragraphs. */
  encodePrompt(prompt: Prompt): number[] {
    const {
      messages,
      tools = [],
      prefill = "",
    } = typeof prompt === "string" ? { messages: [{ role: "user", content: prompt }] } : prompt;
    if (!this.#template) return this.encodeText(plainText(withToolsAsText(messages, tools), prefill));
    return this.#encodeChat(
      this.#template.render(this.#toggleMarksIn(messages), this.#toggleMarksIn(tools)),
      prefill,
    );
  }

  /**
   * The ids to append to a sampled reply, so that `messages` and the opening of the next reply follow it. The
   * history is not an argument: decoded and encoded again, it could differ from the ids that were sampled.
   */
  encodeNextTurn(options: {
    messages: Message[];
    prefill?: string;
    /** Whether the reply ended with an end token. If not, the template's end of turn comes first. */
    closed: boolean;
  }): number[] {
    const { messages, prefill = "", closed } = options;
    if (!this.#template) return this.encode(`\n\n${plainText(withToolsAsText(messages, []), prefill)}`);
    const ids = this.#encodeChat(this.#template.renderAfterReply(this.#toggleMarksIn(messages)), prefill);
    return closed ? this.#withoutEndOfTurn(ids) : ids;
  }

  /**
   * As `encodeNextTurn`, for a chat whose message at `place` is a sampled reply. It gives nothing where the template shows
   * that reply or its prompt otherwise once more messages follow, as Qwen3's does when it drops a thought.
   */
  encodeAfterReply(
    { messages, tools = [] }: ChatPrompt,
    place: number,
    closed: boolean,
  ): number[] | undefined {
    if (!this.#template) return undefined;
    const text = this.#template.renderRest(this.#toggleMarksIn(messages), this.#toggleMarksIn(tools), place);
    if (text === undefined) return undefined;
    const ids = this.#encodeChat(text, "");
    return closed ? this.#withoutEndOfTurn(ids) : ids;
  }

  /** The ids of a whole reply as the model would write it, with its calls and its end token. */
  encodeReply(reply: Pick<Message, "content" | "toolCalls">): number[] {
    const text = writeReply(this.toolForm, this.#toggleMarksIn(reply));
    const ends = [...(reply.toolCalls?.length ? this.#endOfCalls() : []), ...this.endTokens];
    return [...this.#encodeChat(text, ""), ...ends.slice(0, 1)];
  }

  /** The text of some ids. Special tokens give nothing, nor do ids in the padding of an embedding table. */
  decode(ids: readonly number[]): string {
    return this.#vocabulary.decode(ids);
  }

  /** The bytes that one token adds to a text, which may be part of a character. A special token has none. */
  bytesOf(id: number): Uint8Array {
    return this.#vocabulary.bytesOf(id);
  }

  /** Whether a text surely has more than `count` tokens. It reads no further than it takes to tell. */
  isLongerThan(text: string, count: number): boolean {
    let least = 0;
    for (let start = 0; start < text.length && least <= count; start += PIECE.characters)
      least += this.encode(text.slice(start, start + PIECE.characters)).length - PIECE.extraTokens;
    return least > count;
  }

  /** The token that ends a reply with calls, where the form has one of its own. */
  #endOfCalls(): number[] {
    const { endToken } = this.toolForm;
    return [endToken === undefined ? undefined : this.#vocabulary.idOf(endToken)].filter(
      (id) => id !== undefined,
    );
  }

  /** Toggles the marks in every string of some plain data, keys included. */
  #toggleMarksIn<T>(value: T): T {
    if (typeof value === "string") return this.#vocabulary.toggleMarks(value) as T;
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => this.#toggleMarksIn(item)) as T;
    return Object.fromEntries(Object.entries(value).map((entry) => this.#toggleMarksIn(entry))) as T;
  }

  #encodeChat(rendered: string, prefill: string): number[] {
    return this.#vocabulary.encode(this.#vocabulary.toggleMarks(rendered) + prefill);
  }

  /** Some templates put a space before the end token, and some have no end token at all. */
  #firstVisible(ids: number[]): number {
    return ids.findIndex((id) => this.#vocabulary.isSpecial(id) || this.decode([id]).trim() !== "");
  }

  #withoutEndOfTurn(ids: number[]): number[] {
    const first = this.#firstVisible(ids);
    return this.endTokens.some((id) => id === ids[first]) ? ids.slice(first + 1) : ids;
  }
}

function plainText(messages: readonly Message[], prefill: string): string {
  const text = messages.map(({ content }) => content).join("\n\n");
  return prefill === "" ? text : `${text}\n${prefill}`;
}
