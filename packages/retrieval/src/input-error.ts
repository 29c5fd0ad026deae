/** A fault in what the caller supplied. Callers know it by its name, which every package's version shares. */
export class InputError extends Error {
  override readonly name = "InputError";
}

export function checkWholeNumber(name: string, value: number, least: number): void {
  if (!Number.isInteger(value) || value < least) {
    throw new InputError(`${name} must be a whole number, ${least} or more, but is ${value}.`);
  }
}
