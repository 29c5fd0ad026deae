/** Calls as FunctionGemma has them, with sorted keys: `call:sky{city:<escape>Oslo<escape>,days:[1,2]}`. */
import type { ToolCall } from "@proj/core";
import { keyword } from "./python-calls.js";

export const ESCAPE = "<escape>";

/** A string of its own kind or of JSON's, or a word with the colon that makes it a key. */
const PIECE = /<escape>(.*?)<escape>|"(?:[^"\\]|\\.)*"|([^\s{}[\],:"<]+)(\s*:)?/gs;

function written(value: unknown): string {
  if (typeof value === "string") return ESCAPE + value + ESCAPE;
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  if (Array.isArray(value)) return `[${value.map(written).join(",")}]`;
  const entries = Object.entries(value).sort(([a], [b]) => (a.toLowerCase() < b.toLowerCase() ? -1 : 1));
  return `{${entries.map(([key, item]) => `${keyword(key)}:${written(item)}`).join(",")}}`;
}

export function writeEscapedCall(call: ToolCall): string {
  return call.name + written(call.arguments);
}

/** Respells one such call in JSON. Anything else does not parse there. */
export function escapedAsJson(text: string): string {
  const [, name, values = ""] = /^\s*call:([^\s{]+)(.*)$/s.exec(text) ?? [];
  const respelt = values.replace(PIECE, (match, string?: string, word?: string, colon?: string) => {
    if (string !== undefined) return JSON.stringify(string);
    return colon ? `${JSON.stringify(word)}:` : word === "None" ? "null" : match;
  });
  return `{"name": ${JSON.stringify(name)}, "arguments": ${respelt}}`;
}
