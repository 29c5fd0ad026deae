import { createHash } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Teacher } from "@proj/sapo";
import { explainWriteFailure, writeAtomically } from "@proj/tensor";
import type { OpenAI } from "openai";
import { InputError } from "./input-error.js";
import { required } from "./settings/read-settings.js";
import { type Settings, withoutPassword } from "./settings/settings.js";

/**
 * The chat endpoint that `--teacher` names, if any. Its replies are kept in the run's folder, so that a resumed run
 * gets the same demonstrations and pays for none twice.
 */
export async function openTeacher(settings: Settings): Promise<Teacher | undefined> {
  const { teacher: baseURL, out } = settings;
  if (baseURL === undefined) {
    if (settings.teacherModel)
      throw new InputError("--teacher-model needs --teacher, the endpoint's address. Add it.");
    return undefined;
  }
  if (withoutPassword(baseURL) !== baseURL) {
    throw new InputError("--teacher holds a password. Take it out, and put the key in OPENAI_API_KEY.");
  }
  const model = required(settings, "teacherModel");
  const { OpenAI: Client } = await import("openai");
  const client = new Client({
    baseURL,
    apiKey: process.env.OPENAI_API_KEY || "none",
    maxRetries: 4,
    timeout: 120_000,
  });
  const folder = join(out as string, "teacher");

  return async (messages, { signal }) => {
    const request = { model, messages: messages as OpenAI.ChatCompletionMessageParam[] };
    const path = join(folder, `${createHash("sha256").update(JSON.stringify(request)).digest("hex")}.txt`);
    const kept = await readFile(path, "utf8").catch(() => undefined);
    if (kept !== undefined) return kept;

    const reply = await client.chat.completions
      .create(request, { signal })
      .then(({ choices }) => choices[0]?.message.content ?? "")
      .catch((cause: Error) => {
        signal?.throwIfAborted();
        throw new InputError(
          `The teacher at ${baseURL} failed: ${cause.message} Check --teacher (it usually ends in /v1), --teacher-model and OPENAI_API_KEY.`,
          { cause },
        );
      });
    await mkdir(folder, { recursive: true }).catch((error) => explainWriteFailure(folder, error));
    await writeAtomically(path, reply);
    return reply;
  };
}
