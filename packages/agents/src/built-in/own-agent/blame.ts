/**
 * Whether the model's output made an agent's code throw. That can only be inferred. It matters, because an episode that is
 * left out escapes the low reward that a wrong answer gets, and one that is blamed for a tool's outage is punished unjustly.
 */
import type { RecordedCall, Recording } from "@proj/serve";

/** What parsers, validators and the agent libraries throw at a reply that they cannot use. */
const UNUSABLE_REPLY =
  /Syntax|Zod|Pars(e|er|ing)|Validation|NoSuchTool|InvalidTool|ToolChoice|No\w+Generated|Length\w*Reason|Recursion|MaxTurns/;
/** The errors of code that reads a part which the reply lacks, as `reply.match(pattern)[1]` does when nothing matches. */
const READ_WHAT_IS_ABSENT = /^Cannot (read properties|destructure|convert undefined)|is not iterable/;
const OUTAGE = /^(E[A-Z]+|UND_ERR_\w+)$/;
/** An error that quotes this many of a reply's first characters is about that reply. */
const QUOTED = { least: 8, most: 24 };

/** An error and its causes. */
function chainOf(error: unknown, depth = 5): NodeJS.ErrnoException[] {
  return error instanceof Object && depth > 0
    ? [error as Error, ...chainOf((error as Error).cause, depth - 1)]
    : [];
}

function isOutage({ code, name, message, ...more }: NodeJS.ErrnoException): boolean {
  const { status, statusCode = status } = more as { status?: number; statusCode?: number };
  return (
    OUTAGE.test(String(code)) ||
    name === "TimeoutError" ||
    message === "fetch failed" ||
    Number(statusCode) >= 500
  );
}

/**
 * Whether the model wrote a tool call that does not parse, called an unknown tool, or ran out of tokens in a reply that
 * had to follow a schema or call a tool.
 */
function isMalformed({ request: { tools = [], schema, mustCall }, reply }: RecordedCall): boolean {
  if (reply.finishReason === "length" && (schema || mustCall)) return true;
  if (reply.toolCalls.some((call) => !tools.some(({ name }) => name === call.name))) return true;
  return tools.length > 0 && /<tool_call>|^\s*\{\s*"name"/.test(reply.content);
}

export function isModelsFault(error: unknown, { calls, stopReason }: Recording): boolean {
  const last = calls.at(-1);
  const errors = chainOf(error);
  if (!last || errors.some(isOutage)) return false;
  if (stopReason === "turns" || stopReason === "context" || isMalformed(last)) return true;
  const start = last.reply.content.trim().slice(0, QUOTED.most);
  const hasTools = Boolean(last.request.tools?.length);
  // No tool can have failed if the model never called one.
  if (hasTools && calls.every(({ reply }) => reply.toolCalls.length === 0)) return true;
  return errors.some(
    (one) =>
      UNUSABLE_REPLY.test(`${one.name} ${one.constructor?.name}`) ||
      READ_WHAT_IS_ABSENT.test(one.message) ||
      (start.length >= QUOTED.least && String(one.message).includes(start)),
  );
}
