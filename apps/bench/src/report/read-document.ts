import { readText } from "@proj/datasets";
import type { z } from "zod";
import { InputError } from "../input-error.js";

/** Reads a JSON file of a run or a study, up to format `newest`. */
export async function readDocument<T>(path: string, schema: z.ZodType<T>, newest: number): Promise<T> {
  const text = await readText(path);
  const damaged = (cause: unknown): InputError =>
    new InputError(`${path} is damaged. Delete it, and repeat or resume the command that wrote it.`, {
      cause,
    });
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch (cause) {
    throw damaged(cause);
  }
  if (Number(json?.version) > newest)
    throw new InputError(`${path} has format ${json?.version}, which is newer than this release. Upgrade.`);
  const { data, error } = schema.safeParse(json);
  if (error) throw damaged(error);
  return data;
}
