import {
  ConnectionError,
  InputError,
  parseJson,
  requestText,
  type TextReply,
  type ToolCall,
  withinTime,
  withoutSecrets,
} from "@proj/core";
import { z } from "zod";
import { quoted } from "../context/values.js";

export interface EndpointOptions {
  role: "teacher" | "judge";
  address: string;
  model?: string;
  /** In seconds, for one reply with all its tries. */
  timeout?: number;
  /** Is told once of each kind of wait, however many requests share it. */
  onWait?(message: string): void;
}

/** A reply that was cut off, filtered, or has a call that does not parse ends with "length". */
interface EndpointReply {
  content: string;
  toolCalls: ToolCall[];
  finishReason: "stop" | "length" | "tool_calls";
}

/** Takes the body of a request, without its `model`. */
export type Endpoint = (
  body: { temperature?: unknown; [field: string]: unknown },
  signal?: AbortSignal,
) => Promise<EndpointReply>;

const call = z.object({
  id: z.string().optional(),
  function: z.object({ name: z.string(), arguments: z.string() }),
});
const message = z.object({ content: z.string().nullish(), tool_calls: z.array(call).nullish() });
const completion = z.object({ choices: z.array(z.object({ message, finish_reason: z.string().nullish() })) });
const values = z.record(z.string(), z.unknown());

/** It gives nothing for what is no chat completion. */
function replyIn(text: string): EndpointReply | undefined {
  const choices = parseJson(completion, text)?.choices;
  if (!choices) return undefined;
  const { message: { content, tool_calls: calls } = {}, finish_reason: reason } = choices[0] ?? {};
  const toolCalls = (calls ?? []).flatMap(({ id, function: { name, arguments: json } }) => {
    const given = parseJson(values, json.trim() || "{}");
    return given ? { id, name, arguments: given } : [];
  });
  const isCut =
    ["length", "content_filter"].includes(reason ?? "") || toolCalls.length < (calls?.length ?? 0);
  return {
    content: content ?? "",
    toolCalls,
    finishReason: isCut ? "length" : toolCalls.length > 0 ? "tool_calls" : "stop",
  };
}

/** An OpenAI-compatible endpoint. It waits out rate limits and passing failures. */
export function openEndpoint(options: EndpointOptions): Endpoint {
  const { role, address, model, timeout = 300, onWait = process.emitWarning } = options;
  const [addressOption, modelOption] = [quoted(role), quoted(`${role}Model`)];
  const url = new URL(address);
  if (url.username || url.password)
    throw new InputError(
      `${addressOption} holds a password. Take it out, and put the key in OPENAI_API_KEY.`,
    );
  if (model === undefined)
    throw new InputError(`${modelOption} is needed: the model's name at that address.`);
  url.pathname = url.pathname.replace(/\/*$/, "/chat/completions");
  const key = process.env.OPENAI_API_KEY;
  const withoutKey = (text: string): string => (key ? text.replaceAll(key, "…") : text);
  const subject = `The ${role} at ${withoutSecrets(address)}`;
  const saidWaits = new Set<string>();
  let takesTemperature = true;

  function failure(cause: string): InputError {
    return new InputError(
      `${subject} failed: ${cause}. Check ${addressOption} (it usually ends in /v1), ${modelOption} and OPENAI_API_KEY.`,
    );
  }

  function sayWait(message: string): void {
    if (!saidWaits.has(message)) onWait(message);
    saidWaits.add(message);
  }

  function post(body: object, signal?: AbortSignal): Promise<TextReply> {
    const ended = new AbortController();
    const replying = requestText(url.href, {
      method: "POST",
      headers: { authorization: `Bearer ${key || "none"}`, "content-type": "application/json" },
      body: JSON.stringify(body),
      retries: 5,
      onWait: sayWait,
      signal: ended.signal,
    }).catch((error) => Promise.reject(error instanceof ConnectionError ? failure(error.reason) : error));
    return withinTime(replying, {
      seconds: timeout,
      signal,
      late: () =>
        new InputError(`${subject} did not answer in ${timeout} s. If it needs longer, raise \`timeout\`.`),
      onSlow: () => sayWait(`${subject} is slow to answer. It has up to ${timeout} s.`),
    }).finally(() => ended.abort());
  }

  async function complete(
    { temperature, ...body }: Parameters<Endpoint>[0],
    signal?: AbortSignal,
  ): Promise<EndpointReply> {
    const sent = takesTemperature ? temperature : undefined;
    const { ok, status, text, retryAfterSeconds } = await post({ model, ...body, temperature: sent }, signal);
    if (!ok && retryAfterSeconds)
      throw new InputError(
        `${subject} answered ${status}, and asks for a pause of ${retryAfterSeconds} s. Try again then. Its replies so far are kept.`,
      );
    // OpenAI's reasoning models take no temperature but their own.
    if ([400, 422].includes(status) && sent !== undefined && /temperature/i.test(text)) {
      takesTemperature = false;
      return complete(body, signal);
    }
    const reply = ok ? replyIn(text) : undefined;
    if (reply) return reply;
    const said = /^\s*</.test(text) ? "a web page" : withoutKey(text).replace(/\s+/g, " ").slice(0, 300);
    throw failure(ok ? `it sent no chat completion, but ${said || "nothing"}` : `status ${status}, ${said}`);
  }

  return complete;
}
