import { z } from "zod";

/** JSON with a space after each comma and colon, as Python writes it and so as models have learned it. */
export function spacedJson(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => (comma ? ", " : ""));
}

const values = z.record(z.string(), z.unknown());
const name = z.string().min(1);
export const jsonCall = z.union([
  z.object({ name, arguments: values }),
  z
    .object({ name, parameters: values })
    .transform(({ name, parameters }) => ({ name, arguments: parameters })),
]);
/** Between tags there is no doubt that a call is meant. SmolLM2-1.7B was taught to put a list there. */
const taggedCall = z.union([
  jsonCall,
  z.strictObject({ name }).transform(({ name }) => ({ name, arguments: {} })),
]);
export const taggedCalls = z.union([taggedCall.transform((one) => [one]), z.array(taggedCall).min(1)]);
