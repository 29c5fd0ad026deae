import type { SyntaxNode, Tree } from "@lezer/common";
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

function functionName(statement: SyntaxNode): SyntaxNode | null | undefined {
  const definition =
    statement.name === "FunctionDefinition" ? statement : statement.getChild("FunctionDefinition");
  return definition?.getChild("VariableName");
}

function isWhole(tree: Tree): boolean {
  for (const cursor = tree.cursor(); cursor.next(); )
    if (cursor.type.isError && !isBareYield(cursor.node)) return false;
  return true;
}

/**
 * Lezer's grammar cannot parse a bracket after `with`. This rewrites such statements so that they parse, with
 * every name at its original offset.
 */
function withoutBracket(code: string): string {
  return code
    .replace(/\bwith ?\([^:]*?\bas +\w+[,\s]*\)(?= *:)/g, (items) =>
      items.replace("(", " ").replace(/[,\s]*\)$|\n/g, (gap) => " ".repeat(gap.length)),
    )
    .replace(/\bwith \(/g, "with-(");
}

function treeOf(code: string): Tree | undefined {
  const tree = parser.parse(code);
  return isWhole(tree) ? tree : [parser.parse(withoutBracket(code))].find(isWhole);
}

const parses = (code: string): boolean => treeOf(code.trim()) !== undefined;

function parse(given: string): ParsedCode {
  // As the AppWorld server does, which lets a first line be indented.
  const code = given.trim();
  const tree = treeOf(code);
  if (!tree) return { functions: [], called: [], defined: [] };
  const variables: SyntaxNode[] = [];
  for (const cursor = tree.cursor(); cursor.next(); ) {
    if (cursor.name === "VariableName") variables.push(cursor.node);
  }

  const text = ({ from, to }: SyntaxNode): string => code.slice(from, to).trimEnd();
  const names = (nodes: SyntaxNode[]): string[] => [...new Set(nodes.map(text))];
  const calls = variables.filter(isCalled);
  const callsIn = (statement: SyntaxNode): SyntaxNode[] =>
    calls.filter(({ from }) => from >= statement.from && from < statement.to);
  const statements = tree.topNode
    .getChildren("Statement")
    .flatMap((node) => (node.name === "StatementGroup" ? node.getChildren("Statement") : [node]));
  const imports = statements.filter(({ name }) => name === "ImportStatement").map(text);
  return {
    functions: statements.flatMap((statement) => {
      const name = functionName(statement);
      if (!name) return [];
      return {
        name: text(name),
        source: [...imports, text(statement)].join("\n"),
        called: names(callsIn(statement)),
      };
    }),
    called: names(statements.filter((statement) => !functionName(statement)).flatMap(callsIn)),
    defined: names(variables.filter((variable) => isBound(variable, code))),
  };
}

export const python: Language = { name: "python", parse, parses };
