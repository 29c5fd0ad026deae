/** A fault in what the user supplied. The message says what is wrong, where, and the remedy. */
export class InputError extends Error {
  override readonly name = "InputError";
}
