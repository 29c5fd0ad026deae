/** Calls as Python has them, with named arguments that are literals: `[sky.at(city="Oslo", days=[1, 2]), now()]`. */
import type { ToolCall } from "@proj/core";
import { pythonLiteral } from "./python-literal.js";

const NAME = String.raw`[\p{L}\p{N}_.-]+`;
const WHOLE_NAME = new RegExp(`^${NAME}$`, "u");
/** A string, or a word with the sign that follows it, or a sign alone. */
const PIECE = new RegExp(
  String.raw`("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(${NAME})(?:\s*([(=]))?|[()=]`,
  "gsu",
);
const CONSTANTS = new Map([
  ["True", "true"],
  ["False", "false"],
  ["None", "null"],
]);

/** An argument's name as it stands before its sign. One that is no word is quoted. */
export const keyword = (name: string): string => (WHOLE_NAME.test(name) ? name : JSON.stringify(name));

export function writePythonCall(call: ToolCall): string {
  const given = Object.entries(call.arguments).map(
    ([name, value]) => `${keyword(name)}=${pythonLiteral(value, JSON.stringify)}`,
  );
  return `${call.name}(${given.join(", ")})`;
}

/** Python keeps a backslash that escapes nothing, as in "\d", where JSON5 would drop it. Templates leave line breaks raw. */
function asJson5String(literal: string): string {
  return literal.replace(/\\(.)|[\n\r\u2028\u2029]/gs, (match, escaped?: string) => {
    if (escaped === undefined) return `\\u${match.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return /[\\'"bfnrtvxu\n]/.test(escaped) ? match : `\\${match}`;
  });
}

/** Respells such calls in JSON5. Anything else, such as an argument without a name or a sum, does not parse there. */
export function pythonAsJson5(text: string): string {
  const closers: string[] = [];
  return text.replace(PIECE, (match, string?: string, word = "", sign = match) => {
    if (string) return asJson5String(string);
    if (sign === ")") return closers.pop() ?? match;
    if (sign === "=") return word ? `"${word}":` : ":";
    if (sign !== "(") return CONSTANTS.get(word) ?? word;
    if (word && closers.length > 0) return match;
    closers.push(word ? "}}" : "]");
    return word ? `{"name": "${word}", "arguments": {` : "[";
  });
}
