import type { Message } from "@proj/models";
import type { OpenAI } from "openai";
import { InputError } from "../input-error.js";
import { rememberIn } from "../remember.js";
import { required } from "../settings/read-settings.js";
import { type Settings, withoutPassword } from "../settings/settings.js";

export type Chat = (
  messages: Message[],
  options: { temperature?: number; signal?: AbortSignal },
) => Promise<string>;

/**
 * The OpenAI-compatible endpoint that `--teacher` or `--judge` names, as a function from messages to text. The client
 * waits out rate limits and passing failures, and replies are kept in `folder`, so none is paid for twice.
 */
export async function chatEndpoint(
  settings: Settings,
  role: "teacher" | "judge",
  { folder, temperature: usual }: { folder: string; temperature?: number },
): Promise<Chat> {
  const baseURL = required(settings, role);
  if (withoutPassword(baseURL) !== baseURL) {
    throw new InputError(`--${role} holds a password. Take it out, and put the key in OPENAI_API_KEY.`);
  }
  const model = required(settings, `${role}Model`);
  const { OpenAI: Client } = await import("openai");
  const client = new Client({
    baseURL,
    apiKey: process.env.OPENAI_API_KEY || "none",
    maxRetries: 5,
    timeout: 120_000,
  });
  const remember = rememberIn(folder);

  return (messages, { temperature = usual, signal }) => {
    const request = { model, temperature, messages: messages as OpenAI.ChatCompletionMessageParam[] };
    return remember([baseURL, request], () =>
      client.chat.completions
        .create(request, { signal })
        .then(({ choices }) => choices[0]?.message.content ?? "")
        .catch((cause: Error) => {
          signal?.throwIfAborted();
          throw new InputError(
            `The ${role} at ${baseURL} failed: ${cause.message} Check --${role} (it usually ends in /v1), --${role}-model and OPENAI_API_KEY.`,
            { cause },
          );
        }),
    );
  };
}
