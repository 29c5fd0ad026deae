import type { Message, Tool } from "@proj/core";
import { spacedJson } from "./json-calls.js";
import { CLOSE_RESULT, OPEN_RESULT, TAGGED, writeReply } from "./tool-form.js";

function describeTools(tools: readonly Tool[]): string {
  return [
    "You can call these functions:",
    ...tools.map(spacedJson),
    "To call one, reply in this form:",
    `${TAGGED.before}{"name": "NAME", "arguments": {"PARAMETER": VALUE}}${TAGGED.after}`,
  ].join("\n");
}

/**
 * A conversation in our own form, with only the roles and fields that every template knows. The tools join the system
 * message, calls join their reply's text, and the results of one turn are one message of the user's.
 */
export function withToolsAsText(messages: readonly Message[], tools: readonly Tool[]): Message[] {
  const plain: Message[] = [];
  for (const [i, { role, content, toolCalls }] of messages.entries()) {
    const result = `${OPEN_RESULT}\n${content}\n${CLOSE_RESULT}`;
    if (role !== "tool") plain.push({ role, content: writeReply(TAGGED, { content, toolCalls }) });
    else if (messages[i - 1]?.role === "tool") (plain.at(-1) as Message).content += `\n${result}`;
    else plain.push({ role: "user", content: result });
  }
  if (tools.length === 0) return plain;
  const system = plain[0]?.role === "system" ? `${plain.shift()?.content}\n\n` : "";
  return [{ role: "system", content: system + describeTools(tools) }, ...plain];
}
