import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { InputError } from "./input-error.js";

export function someFunction<T>(): z.ZodType<T> {
  return z.custom<T>((value) => typeof value === "function", "A function is needed");
}

/** Runs a module that the user has named, and checks its exports. `remedy` says what they should be. */
export async function importModule<T>(path: string, exports: z.ZodType<T>, remedy: string): Promise<T> {
  const exported = await import(pathToFileURL(resolve(path)).href).catch((cause: Error) => {
    throw new InputError(`Cannot load ${path}: ${cause.message}. ${remedy}`, { cause });
  });
  const { data, error } = exports.safeParse({ ...exported });
  if (error) throw new InputError(`${remedy} Mend ${path}:\n${z.prettifyError(error)}`);
  return data;
}
