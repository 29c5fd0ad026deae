/** Pieces of llguidance's dialect of Lark. */
import type { JsonSchema } from "../chat-model.js";
import { prepareSchema } from "./prepare-schema.js";

export const literal = (text: string): string => JSON.stringify(text);
export const json = (schema: JsonSchema): string => `%json ${JSON.stringify(prepareSchema(schema))}`;

/** Any text, up to and with the first `end`. It must stand in a rule that is marked `[lazy]`. */
export const textUpTo = (end: string): string => `/(.|\\n)*/ ${literal(end)}`;
