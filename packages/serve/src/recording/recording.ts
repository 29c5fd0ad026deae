import { type Message, sum } from "@proj/core";
import { type ToolForm, writeReply } from "@proj/models";
import type { ChatRequest, Reply } from "../chat-model.js";
import { type Call, type RecordedSequence, sequencesOf } from "./call-log.js";

export interface RecordedCall extends Call {
  request: ChatRequest;
  reply: Reply;
}

/** All that one episode asked of the model and was given. */
export interface Recording {
  /** Those whose reply was delivered, in the order in which they were made. */
  calls: RecordedCall[];
  sequences: RecordedSequence[];
  /** The mean over the sampled tokens. */
  entropy: number;
  /** The first call's messages, for people to read. */
  prompt: string;
  /** Each reply's text, with the messages that the next call added or began anew with. */
  turns: { action: string; observation?: string }[];
  /** The last reply's text. */
  answer: string;
  /** All but "done" say what cut the episode short: a reply's limit, the limit of calls, or the model's context. */
  stopReason: "done" | "length" | "turns" | "context";
}

/** What a call showed the model that the call before it had not. */
function describeNewMessages({ prompt, parent }: Call, before: Call | undefined, form: ToolForm): string {
  const known = before && parent === before ? before.prompt.messages.length + 1 : 0;
  const tools = known === 0 && prompt.tools?.length ? [`tools: ${JSON.stringify(prompt.tools)}`] : [];
  const describe = (message: Message): string => `${message.role}: ${writeReply(form, message)}`;
  return [...tools, ...prompt.messages.slice(known).map(describe)].join("\n");
}

export function recordingOf(calls: RecordedCall[], form: ToolForm, refusal?: "turns" | "context"): Recording {
  const news = calls.map((call, place) => describeNewMessages(call, calls[place - 1], form));
  // In a fixed order, so that the sum rounds alike whichever call came first.
  const entropies = calls.flatMap(({ sample }) => sample.entropies).sort((a, b) => a - b);
  const isCut = calls.some(({ sample }) => sample.stopReason === "length");
  return {
    calls,
    sequences: sequencesOf(calls),
    entropy: sum(entropies) / Math.max(1, entropies.length),
    prompt: news[0] ?? "",
    turns: calls.map(({ sample }, place) => ({ action: sample.text, observation: news[place + 1] })),
    answer: calls.at(-1)?.sample.text ?? "",
    stopReason: refusal ?? (isCut ? "length" : "done"),
  };
}
