import { parseJson, type ToolCall } from "@proj/core";
import JSON5 from "json5";
import { escapedAsJson } from "./escaped-calls.js";
import { jsonCall, taggedCalls } from "./json-calls.js";
import { pythonAsJson5 } from "./python-calls.js";
import type { ToolForm } from "./tool-form.js";

export interface ReplyParts {
  /** What stands outside the calls. */
  content: string;
  toolCalls: ToolCall[];
}

/** The calls in what stands between a form's tags. */
function parseCalls({ syntax }: ToolForm, text: string): ToolCall[] | undefined {
  if (syntax !== "python") return parseJson(taggedCalls, syntax === "escaped" ? escapedAsJson(text) : text);
  try {
    return taggedCalls.parse(JSON5.parse(pythonAsJson5(text)));
  } catch {
    return undefined;
  }
}

/** The calls that begin at `start`, and where their closing tag ends. A string in them may spell that tag too. */
function readTagged(
  form: ToolForm,
  text: string,
  start: number,
): { calls: ToolCall[]; end: number } | undefined {
  const { close } = form;
  for (let at = close ? text.indexOf(close, start) : -1; at >= 0; at = text.indexOf(close, at + 1)) {
    const calls = parseCalls(form, text.slice(start, at));
    if (calls) return { calls, end: at + close.length };
  }
  // SmolLM2-1.7B mostly ends its turn where the closing tag should be.
  const calls = parseCalls(form, text.slice(start));
  return calls && { calls, end: text.length };
}

/** A whole reply's calls. If any of them does not parse, the reply has none, and is all content. */
export function readCalls(form: ToolForm, text: string): ReplyParts {
  const asText = { content: text, toolCalls: [] };
  if (form.open === "") {
    const only = parseJson(jsonCall, text);
    return only ? { content: "", toolCalls: [only] } : asText;
  }
  const parts: ReplyParts = { content: "", toolCalls: [] };
  let place = 0;
  for (let open = text.indexOf(form.open); open >= 0; open = text.indexOf(form.open, place)) {
    const found = readTagged(form, text, open + form.open.length);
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
  if (form.open === "") return /^\s*(\{|$)/.test(text) ? 0 : text.length;
  const open = text.indexOf(form.open);
  return text.slice(0, open >= 0 ? open : startOfPossible(form.open, text)).trimEnd().length;
}
