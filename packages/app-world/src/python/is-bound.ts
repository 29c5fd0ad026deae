import type { SyntaxNode } from "@lezer/common";

const UNPACKING = ["TupleExpression", "ArrayExpression", "ParenthesizedExpression"];

/** The kind of the nearest sibling on that side which is one of `kinds`. */
function nearest(node: SyntaxNode, side: "prevSibling" | "nextSibling", kinds: string[]): string | undefined {
  let sibling = node[side];
  while (sibling && !kinds.includes(sibling.name)) sibling = sibling[side];
  return sibling?.name;
}

/** Whether a `VariableName` is given a value here. Lezer's grammar has one kind of node for reading and writing. */
export function isBound(name: SyntaxNode, code: string): boolean {
  let target = name;
  while (target.parent && UNPACKING.includes(target.parent.name)) target = target.parent;
  const before = target.prevSibling?.name;
  if (before === "as" || code.startsWith(":=", name.nextSibling?.from ?? code.length)) return true;
  switch (target.parent?.name) {
    case "FunctionDefinition":
    case "ClassDefinition":
    case "CapturePattern":
      return true;
    case "ParamList":
      return before !== "AssignOp";
    case "AssignStatement":
    case "UpdateStatement":
      return nearest(target, "nextSibling", ["AssignOp", "UpdateOp", "TypeDef"]) !== undefined;
    case "ImportStatement":
      return (
        before !== "." &&
        nearest(target, "prevSibling", ["import"]) !== undefined &&
        nearest(target, "nextSibling", ["as", ","]) !== "as"
      );
    default:
      return nearest(target, "prevSibling", ["for", "in"]) === "for";
  }
}
