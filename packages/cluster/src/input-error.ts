/** A fault that the user can mend. Its message says what is wrong, where, and what to do. */
export class InputError extends Error {
  override readonly name = "InputError";
}
