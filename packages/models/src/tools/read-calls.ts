import { parseJson, type ToolCall } from "@proj/core";
import { z } from "zod";
import { CLOSE_CALL, OPEN_CALL, type ToolForm } from "./tool-form.js";

export interface ReplyParts {
  /** What stands outside the calls. */
  content: string;
  toolCalls: ToolCall[];
}

const values = z.record(z.string(), z.unknown());
const name = z.string().min(1);
const call = z.union([
  z.object({ name, arguments: values }),
  z
    .object({ name, parameters: values })
    .transform(({ name, parameters }) => ({ name, arguments: parameters })),
]);
/** Between tags there is no doubt that a call is meant. SmolLM2-1.7B was taught to put a list there. */
const taggedCall = z.union([
  call,
  z.strictObject({ name }).transform(({ name }) => ({ name, arguments: {} })),
]);
const taggedCalls = z.union([taggedCall.transform((one) => [one]), z.array(taggedCall).min(1)]);

/** The calls whose JSON begins at `start`, and where their closing tag ends. A string in them may spell that tag too. */
function readTagged(text: string, start: number): { calls: ToolCall[]; end: number } | undefined {
  for (let close = text.indexOf(CLOSE_CALL, start); close >= 0; close = text.indexOf(CLOSE_CALL, close + 1)) {
    const calls = parseJson(taggedCalls, text.slice(start, close));
    if (calls) return { calls, end: close + CLOSE_CALL.length };
  }
  // SmolLM2-1.7B mostly ends its turn where the closing tag should be.
  const calls = parseJson(taggedCalls, text.slice(start));
  return calls && { calls, end: text.length };
}

/** A whole reply's calls. If any of them does not parse, the reply has none, and is all content. */
export function readCalls(form: ToolForm, text: string): ReplyParts {
  const asText = { content: text, toolCalls: [] };
  if (form.before === "") {
    const only = parseJson(call, text);
    return only ? { content: "", toolCalls: [only] } : asText;
  }
  const parts: ReplyParts = { content: "", toolCalls: [] };
  let place = 0;
  for (let open = text.indexOf(OPEN_CALL); open >= 0; open = text.indexOf(OPEN_CALL, place)) {
    const found = readTagged(text, open + OPEN_CALL.length);
    if (!found) return asText;
    parts.content += text.slice(place, open).trimEnd();
    parts.toolCalls.push(...found.calls);
    place = found.end;
  }
  return place === 0 ? asText : { ...parts, content: parts.content + text.slice(place).trimEnd() };
}

/** Where an ending of `text` begins that could grow into `pattern`, or else the text's length. */
export function startOfPossible(pattern: string, text: string): number {
  let start = Math.max(0, text.length - pattern.length + 1);
  while (!pattern.startsWith(text.slice(start))) start++;
  return start;
}

/** How much of an unfinished reply will be content, whatever follows. */
export function sureContentLength(form: ToolForm, text: string): number {
  if (form.before === "") return /^\s*(\{|$)/.test(text) ? 0 : text.length;
  const open = text.indexOf(OPEN_CALL);
  return text.slice(0, open >= 0 ? open : startOfPossible(OPEN_CALL, text)).trimEnd().length;
}
