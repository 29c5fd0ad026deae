/** Messages and tools in the shapes that transformers gives a chat template. */
import type { Message, Tool } from "@proj/core";
import { type ToolForm, writeReply } from "../tools/tool-form.js";

export function templateTools(tools: readonly Tool[]): object[] {
  // Jinja would write a field that is undefined as null.
  return tools.map((tool) => ({ type: "function", function: JSON.parse(JSON.stringify(tool)) }));
}

/** Llama 3's templates refuse a reply with two calls, so there each call is a reply, followed by its result. */
function oneCallAReply(messages: readonly Message[]): Message[] {
  const moved = new Set<Message>();
  return messages.flatMap((message, place) => {
    const { toolCalls = [] } = message;
    if (toolCalls.length < 2) return moved.has(message) ? [] : message;
    const results = messages
      .slice(place + 1, place + 1 + toolCalls.length)
      .filter(({ role }) => role === "tool");
    return toolCalls.flatMap((call) => {
      const result = results.find((other) => !moved.has(other) && other.toolCallId === call.id);
      if (result) moved.add(result);
      return [{ ...message, toolCalls: [call] }, ...(result ? [result] : [])];
    });
  });
}

/** Joins consecutive user messages into one, for templates that insist on alternating roles. */
export function inTurns(messages: readonly Message[]): Message[] {
  const turns: Message[] = [];
  for (const message of messages) {
    const last = turns.at(-1);
    if (message.role === "user" && last?.role === "user") last.content += `\n\n${message.content}`;
    else turns.push({ ...message });
  }
  return turns;
}

/** The tool whose result stands at `place`: that of the call with its id, or else of the call with its rank. */
function nameOfResult(messages: readonly Message[], place: number): string | undefined {
  let reply = place;
  while (messages[reply]?.role === "tool") reply--;
  const [calls = [], id] = [messages[reply]?.toolCalls, messages[place]?.toolCallId];
  return (calls.find((call) => id !== undefined && call.id === id) ?? calls[place - reply - 1])?.name;
}

export function templateMessages(
  given: readonly Message[],
  form: ToolForm | undefined,
  callsAsContent: boolean,
): object[] {
  const messages = form && form.between === undefined ? oneCallAReply(given) : given;
  return messages.map(({ role, content, toolCalls = [] }, place) => {
    if (role === "tool") return { role, content, name: nameOfResult(messages, place) };
    if (toolCalls.length === 0) return { role, content };
    if (form && callsAsContent) return { role, content: writeReply(form, { content, toolCalls }) };
    const calls = toolCalls.map((call) => ({
      type: "function",
      function: { name: call.name, arguments: call.arguments },
    }));
    return { role, content, tool_calls: calls };
  });
}
