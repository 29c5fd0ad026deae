import { join } from "node:path";
import { InputError } from "../input-error.js";
import type { Settings } from "../settings/settings.js";
import { type Chat, chatEndpoint } from "./chat-endpoint.js";

/** The endpoint that `--teacher` names, if any. Its replies stay with the run, so that a resume gets the same lessons. */
export async function openTeacher(settings: Settings): Promise<Chat | undefined> {
  if (settings.teacher)
    return chatEndpoint(settings, "teacher", { folder: join(settings.out as string, "teacher") });
  if (settings.teacherModel)
    throw new InputError("--teacher-model needs --teacher, the endpoint's address. Add it.");
  return undefined;
}
