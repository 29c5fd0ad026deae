/** The grammar of one call. In the forms that are not JSON, each value is held to its own part of the schema. */
import type { ToolForm } from "@proj/models";
import type { JsonSchema } from "../chat-model.js";
import { ApiError } from "../protocol/api-error.js";
import { json, literal, textUpTo } from "./lark.js";

const SIGNS = {
  python: { open: "(", assign: "=", comma: ", ", close: ")" },
  escaped: { open: "{", assign: ":", comma: ",", close: "}" },
};
const ESCAPE = "<escape>";
const LABELS = ["type", "title", "description", "default", "examples", "$schema", "$id"];
/**
 * The only keywords that a tool's schema may have at its top level when the model writes arguments one by
 * one, and not as a JSON object.
 */
const TOP_LEVEL_KEYWORDS = [
  ...LABELS,
  "properties",
  "required",
  "additionalProperties",
  "$defs",
  "definitions",
];

function unsupported(what: string): never {
  const message = `This model's form of calls cannot be held to ${what}. List each argument in \`properties\`.`;
  throw new ApiError(400, message, { code: "unsupported_schema" });
}

/** FunctionGemma writes a plain string in its own way. Any other value is JSON, which its reader takes too. */
function valueRules(rule: string, schema: JsonSchema, syntax: keyof typeof SIGNS): string[] {
  const { enum: choices, ...rest } = schema;
  const isPlain = Object.keys(rest).every((key) => [...LABELS, "$defs", "definitions"].includes(key));
  if (syntax !== "escaped" || schema.type !== "string" || !isPlain) return [`${rule}: ${json(schema)}`];
  if (Array.isArray(choices))
    return [`${rule}: ${choices.map((choice) => literal(ESCAPE + choice + ESCAPE)).join(" | ")}`];
  return [`${rule}: ${literal(ESCAPE)} ${rule}_text`, `${rule}_text[lazy]: ${textUpTo(ESCAPE)}`];
}

function namedArguments(
  rule: string,
  name: string,
  schema: JsonSchema,
  syntax: keyof typeof SIGNS,
): string[] {
  const { open, assign, comma, close } = SIGNS[syntax];
  const { properties = {}, required = [] } = schema as {
    properties?: Record<string, JsonSchema>;
    required?: string[];
  };
  const stray = Object.keys(schema).find((key) => !TOP_LEVEL_KEYWORDS.includes(key));
  if (stray) unsupported(`"${stray}" in the parameters of ${name}`);
  if (required.some((key) => !Object.hasOwn(properties, key)))
    unsupported(`a required argument that ${name} does not describe`);

  const all = Object.entries(properties).map(([key, own], i) => ({
    item: `${literal((/^[\w.-]+$/.test(key) ? key : literal(key)) + assign)} ${rule}_${i}`,
    isRequired: required.includes(key),
    rules: valueRules(
      `${rule}_${i}`,
      { ...own, $defs: schema.$defs, definitions: schema.definitions },
      syntax,
    ),
  }));
  // Any argument up to the first required one may come first, and so have no comma before it.
  const firstRequired = all.findIndex(({ isRequired }) => isRequired);
  const lists = all.slice(0, firstRequired + 1 || undefined).map(({ item }, first) => {
    const later = all
      .slice(first + 1)
      .map((next) => `(${literal(comma)} ${next.item})${next.isRequired ? "" : "?"}`);
    return [item, ...later].join(" ");
  });
  const list = lists.length === 0 ? "" : `(${lists.join(" | ")})${firstRequired < 0 ? "?" : ""}`;
  return [`${rule}: ${literal(name + open)} ${list} ${literal(close)}`, ...all.flatMap(({ rules }) => rules)];
}

/**
 * Defines `rule` as a call of the given tool. A call written in JSON may have any arguments unless
 * `enforcesSchema` is set.
 */
export function callRules(
  rule: string,
  { name, parameters }: { name: string; parameters: JsonSchema },
  { syntax }: ToolForm,
  enforcesSchema: boolean,
): string[] {
  if (syntax === "python" || syntax === "escaped") return namedArguments(rule, name, parameters, syntax);
  return [
    `${rule}: ${literal(`{"name": ${literal(name)}, "${syntax}": `)} ${rule}_arguments "}"`,
    `${rule}_arguments: ${json({ ...(enforcesSchema && parameters), type: "object" })}`,
  ];
}
