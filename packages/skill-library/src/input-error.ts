/** A fault in what the caller supplied. Callers know it by its name, which every package's version shares. */
export class InputError extends Error {
  override readonly name = "InputError";
}
