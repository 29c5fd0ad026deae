import { parseScript } from "../parse-script.js";

/**
 * Turns top-level `let`, `const` and `class` into `var`. Otherwise a second try at `const total = …`
 * is a syntax error, and a first try that threw leaves the name unusable for good.
 */
export function redeclarable(code: string): string {
  const parts: string[] = [];
  let copied = 0;
  for (const node of parseScript(code)?.body ?? []) {
    if (node.type === "VariableDeclaration") {
      parts.push(code.slice(copied, node.start), "var");
      copied = node.start + node.kind.length;
    } else if (node.type === "ClassDeclaration") {
      parts.push(
        code.slice(copied, node.start),
        `var ${node.id.name} = ${code.slice(node.start, node.end)};`,
      );
      copied = node.end;
    }
  }
  return parts.join("") + code.slice(copied);
}
