import type { SyntaxNode } from "@lezer/common";
import { parser } from "@lezer/python";
import type { Language, ParsedCode } from "@proj/skill-library";
import { isBound } from "./is-bound.js";

/** The grammar wants a value after `yield`, and Python does not. */
const isBareYield = ({ from, to, prevSibling }: SyntaxNode): boolean =>
  from === to && prevSibling?.name === "yield";

function isCalled({ parent, prevSibling, nextSibling }: SyntaxNode): boolean {
  if (parent?.name === "Decorator") return prevSibling?.name === "At" && nextSibling?.name !== ".";
  return parent?.name === "CallExpression";
}

function topLevelFunctions(script: SyntaxNode, text: (node: SyntaxNode) => string): ParsedCode["functions"] {
  const statements = script
    .getChildren("Statement")
    .flatMap((node) => (node.name === "StatementGroup" ? node.getChildren("Statement") : [node]));
  const imports = statements.filter(({ name }) => name === "ImportStatement").map(text);
  return statements.flatMap((statement) => {
    const definition =
      statement.name === "FunctionDefinition" ? statement : statement.getChild("FunctionDefinition");
    const name = definition?.getChild("VariableName");
    return name ? [{ name: text(name), source: [...imports, text(statement)].join("\n") }] : [];
  });
}

function parse(given: string): ParsedCode {
  // As the AppWorld server does, which lets a first line be indented.
  const code = given.trim();
  const text = ({ from, to }: SyntaxNode): string => code.slice(from, to).trimEnd();
  const tree = parser.parse(code);
  const called = new Set<string>();
  const defined = new Set<string>();
  for (const cursor = tree.cursor(); cursor.next(); ) {
    if (cursor.type.isError && !isBareYield(cursor.node)) return { functions: [], called: [], defined: [] };
    if (cursor.name !== "VariableName") continue;
    if (isCalled(cursor.node)) called.add(text(cursor.node));
    else if (isBound(cursor.node, code)) defined.add(text(cursor.node));
  }
  return { functions: topLevelFunctions(tree.topNode, text), called: [...called], defined: [...defined] };
}

export const python: Language = { name: "python", parse };
