import { Template } from "@huggingface/jinja";
import { pythonLiteral } from "../tools/python-literal.js";

/** Friday 26 July 2024, the date that Llama 3's templates fall back on, by `strftime` directive. */
const FIXED_DATE: Record<string, string> = {
  "%Y": "2024",
  "%y": "24",
  "%m": "07",
  "%b": "Jul",
  "%B": "July",
  "%d": "26",
  "%-d": "26",
  "%a": "Fri",
  "%A": "Friday",
  "%H": "00",
  "%M": "00",
  "%S": "00",
  "%%": "%",
};

const FUNCTIONS = {
  fixed_strftime: (format: string) => format.replace(/%-?./g, (code) => FIXED_DATE[code] ?? code),
  python_str(json: string): string {
    const value: unknown = JSON.parse(json);
    return typeof value === "string" ? value : pythonLiteral(value);
  },
};

interface SyntaxNode {
  type?: string;
  filter?: { value?: string };
}

/** The library's filter `string` refuses an object, which SmolLM3 gives it. So `x | string` becomes `python_str(x | tojson)`. */
function printAsPython(node: unknown): void {
  if (typeof node !== "object" || node === null) return;
  for (const child of node instanceof Map ? node.values() : Object.values(node)) printAsPython(child);
  const { type, filter } = node as SyntaxNode;
  if (type !== "FilterExpression" || filter?.value !== "string") return;
  const asJson = { ...node, filter: { ...filter, value: "tojson" } };
  Object.assign(node, { type: "CallExpression", callee: { ...filter, value: "python_str" }, args: [asJson] });
}

/** A Jinja template as transformers runs it, but on a day that never changes, so that runs repeat. */
export function compileTemplate(source: string): (variables: Record<string, unknown>) => string {
  // The library refuses a variable with the name of one of its globals, but a template may reassign one.
  const template = new Template(`{% set strftime_now = fixed_strftime %}\n${source}`);
  printAsPython(template.parsed);
  return (variables) => template.render({ ...variables, ...FUNCTIONS });
}
