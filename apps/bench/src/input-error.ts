/** A fault that the user can mend. Every package names such errors alike, and they all exit with 2. */
export class InputError extends Error {
  override readonly name = "InputError";
}
