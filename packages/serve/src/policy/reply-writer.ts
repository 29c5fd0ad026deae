import {
  readCalls,
  type Sample,
  type SampledToken,
  startOfPossible,
  sureContentLength,
  TextStream,
  type Tokenizer,
  type ToolForm,
} from "@proj/models";
import type { ChatRequest, Delta, Reply, TokenLogprob } from "../chat-model.js";

/**
 * Makes a reply of its tokens. Text that could still turn out to be a stop string or a tool call is held back: with the
 * stop "END", the tokens "The", " E", "ND" give "The", " " and nothing.
 */
export class ReplyWriter {
  readonly #tokenizer: Tokenizer;
  readonly #stream: TextStream;
  readonly #stops: readonly string[];
  /** Is absent where the reply can call nothing. */
  readonly #form?: ToolForm;
  readonly #logprobs?: TokenLogprob[];
  /** Where the text of each of those tokens begins. */
  readonly #starts: number[] = [];
  #text = "";
  #sent = { characters: 0, logprobs: 0 };

  constructor(tokenizer: Tokenizer, { stop = [], tools = [], logprobs }: ChatRequest) {
    this.#tokenizer = tokenizer;
    this.#stream = new TextStream(tokenizer);
    this.#stops = stop;
    this.#form = tools.length > 0 ? tokenizer.toolForm : undefined;
    this.#logprobs = logprobs === undefined ? undefined : [];
  }

  /** Takes the next token, and gives any text that is now safe to send to the client. */
  push({ token, ranking }: SampledToken): Delta {
    if (ranking && !this.#tokenizer.endTokens.includes(token)) {
      const top = ranking.likeliest.map((other) => this.#describe(other.token, other.logprob));
      this.#logprobs?.push({ ...this.#describe(token, ranking.logprob), top_logprobs: top });
      this.#starts.push(this.#text.length);
    }
    this.#text += this.#stream.push(token);
    const text = this.#text;
    const open = Math.min(this.#stopAt(text), ...this.#stops.map((stop) => startOfPossible(stop, text)));
    const sure = text.slice(0, open);
    return this.#send(this.#form ? sure.slice(0, sureContentLength(this.#form, sure)) : sure);
  }

  /** Gives the reply, and the last of its content. A reply that was cut short makes no call. */
  finish({ stopReason }: Sample): { reply: Omit<Reply, "usage">; last: Delta } {
    const whole = this.#text + this.#stream.rest();
    const text = whole.slice(0, this.#stopAt(whole));
    const isCut = stopReason === "length";
    const { content, toolCalls } =
      this.#form && !isCut ? readCalls(this.#form, text) : { content: text, toolCalls: [] };
    const last = this.#send(content, content === whole);
    const finishReason = isCut ? "length" : toolCalls.length > 0 ? "tool_calls" : "stop";
    return {
      reply: { content, toolCalls, finishReason, logprobs: this.#logprobs?.slice(0, this.#sent.logprobs) },
      last,
    };
  }

  #stopAt(text: string): number {
    const found = this.#stops
      .map((stop) => text.indexOf(stop, this.#sent.characters))
      .filter((place) => place >= 0);
    return Math.min(text.length, ...found);
  }

  #send(content: string, withAllTokens = false): Delta {
    const before = this.#sent;
    let tokens = before.logprobs;
    while (
      tokens < this.#starts.length &&
      (withAllTokens || (this.#starts[tokens] as number) < content.length)
    )
      tokens++;
    this.#sent = { characters: Math.max(before.characters, content.length), logprobs: tokens };
    return {
      content: content.slice(before.characters),
      logprobs: this.#logprobs?.slice(before.logprobs, tokens),
    };
  }

  #describe(token: number, logprob: number): Omit<TokenLogprob, "top_logprobs"> {
    const bytes = this.#tokenizer.bytesOf(token);
    return { token: Buffer.from(bytes).toString(), logprob, bytes: [...bytes] };
  }
}
