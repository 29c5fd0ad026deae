import { InputError } from "./input-error.js";

/** `JSON.parse`, with a failure reported as bad input at `where`. */
export function parseJson(text: string, { where, remedy }: { where: string; remedy: string }): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new InputError(`${where} ${describeFault(text, (cause as SyntaxError).message)}. ${remedy}`, {
      cause,
    });
  }
}

/** V8 gives an offset, which is no help in a long file, and has many wordings for a text that ends early. */
function describeFault(text: string, message: string): string {
  const offset = Number(/at position (\d+)/.exec(message)?.[1]);
  if (message.includes("end of JSON input") || offset >= text.trimEnd().length) {
    return "is cut off: its JSON ends early";
  }
  const line = text.slice(0, offset).split("\n").length;
  const detail = message.replace(/ is not valid JSON$/, "").replace(/\s+/g, " ");
  return `is not valid JSON${line > 1 ? ` at line ${line}` : ""}: ${detail}`;
}
