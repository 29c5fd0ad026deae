/**
 * A client sends its history back as messages, and encoding those again could give other ids than were sampled. So the
 * log keeps each reply's ids, and a prompt that extends an earlier prompt and its reply gets only its new messages' ids
 * appended. Calls join by what they hold, never by when they came: A1, B1, A2 give the sequences A1-A2 and B1.
 */
import { hashOf, type Message } from "@proj/core";
import type { ChatPrompt, Sample, Tokenizer, TokenSet } from "@proj/models";

export interface RecordedSequence {
  tokens: number[];
  /** 1 at each token of a reply. A reply that several sequences share is marked in one of them. */
  mask: number[];
  logprobs: number[];
  allowed?: (TokenSet | null)[];
}

/** A prompt, with the ids that lead up to its reply. */
export interface OpenCall {
  prompt: ChatPrompt;
  context: number[];
  /** The call whose ids it extends. */
  parent?: Call;
}

export interface Call extends OpenCall {
  /** Tells it from the log's other calls, and decides its place among them. */
  id: string;
  reply: Pick<Message, "content" | "toolCalls">;
  sample: Sample;
}

const inOrder = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

function withSortedKeys(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(withSortedKeys);
  const entries = Object.entries(value).sort(([a], [b]) => inOrder(a, b));
  return Object.fromEntries(entries.map(([key, item]) => [key, withSortedKeys(item)]));
}

/**
 * A message in a form that can be compared with the copy that a client sends back. Clients may reorder the
 * keys of a tool call's arguments, and some trim a reply.
 */
export function comparableMessage({ role, content, toolCalls = [] }: Message): unknown {
  const calls = toolCalls.map((call) => [call.name, withSortedKeys(call.arguments)]);
  return [role, role === "assistant" ? content.trim() : content, calls];
}

/** For each message, a hash of the tools and of all messages up to and with it. */
function prefixHashes({ messages, tools = [] }: ChatPrompt): string[] {
  let hash = hashOf(tools);
  return messages.map((message) => {
    hash = hashOf([hash, comparableMessage(message)]);
    return hash;
  });
}

function sequenceOf(last: Call, marked: Set<Call>): RecordedSequence {
  const tokens = [...last.context, ...last.sample.tokens];
  const sequence: RecordedSequence = { tokens, mask: tokens.map(() => 0), logprobs: tokens.map(() => 0) };
  for (let call: Call | undefined = last; call && !marked.has(call); call = call.parent) {
    marked.add(call);
    const { logprobs, allowed } = call.sample;
    for (const i of call.sample.tokens.keys()) {
      const place = call.context.length + i;
      sequence.mask[place] = 1;
      sequence.logprobs[place] = logprobs[i] ?? 0;
      if (!allowed) continue;
      sequence.allowed ??= tokens.map(() => null);
      sequence.allowed[place] = allowed[i] as TokenSet;
    }
  }
  return sequence;
}

export class CallLog {
  readonly #tokenizer: Tokenizer;
  /** By the hash of a prompt with its reply. */
  readonly #calls = new Map<string, Call[]>();

  constructor(tokenizer: Tokenizer) {
    this.#tokenizer = tokenizer;
  }

  open(prompt: ChatPrompt): OpenCall {
    const hashes = prefixHashes(prompt);
    const place = hashes.findLastIndex((hash) => this.#calls.has(hash));
    const parent = this.#calls.get(hashes[place] as string)?.[0];
    // A stop string is among the sampled ids, but the client never saw it, and a served model would not either.
    const added =
      parent &&
      parent.sample.stopReason !== "stop" &&
      this.#tokenizer.encodeAfterReply(prompt, place, parent.sample.stopReason === "end");
    if (!added) return { prompt, context: this.#tokenizer.encodePrompt(prompt) };
    return { prompt, parent, context: [...parent.context, ...parent.sample.tokens, ...added] };
  }

  add(call: Call): void {
    const { prompt, reply } = call;
    const messages = [...prompt.messages, { ...reply, role: "assistant" }];
    const hash = prefixHashes({ ...prompt, messages }).at(-1) as string;
    const alike = [...(this.#calls.get(hash) ?? []), call];
    this.#calls.set(
      hash,
      alike.sort((a, b) => inOrder(a.id, b.id)),
    );
  }
}

/** One sequence for each call that no other extends, in an order that follows from the calls' ids alone. */
export function sequencesOf(calls: readonly Call[]): RecordedSequence[] {
  const extended = new Set(calls.map(({ parent }) => parent));
  const marked = new Set<Call>();
  return calls
    .filter((call) => !extended.has(call))
    .sort((a, b) => inOrder(a.id, b.id))
    .map((last) => sequenceOf(last, marked));
}
