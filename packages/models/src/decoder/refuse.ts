export class Unsupported extends Error {}

/** Refuses a setting that changes the maths. `what` completes "The model…". */
export function refuse(what: string): never {
  throw new Unsupported(what);
}
