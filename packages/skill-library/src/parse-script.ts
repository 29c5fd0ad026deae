import { type Program, parse } from "acorn";

/** Gives nothing for code that does not parse. */
export function parseScript(code: string): Program | undefined {
  try {
    return parse(code, { ecmaVersion: "latest", allowAwaitOutsideFunction: true });
  } catch {
    return undefined;
  }
}
