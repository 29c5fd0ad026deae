import type { JsonSchema } from "../chat-model.js";

const SUBSCHEMAS = ["items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf"];
const NAMED_SUBSCHEMAS = ["properties", "patternProperties", "$defs", "definitions"];
const COMBINING = ["anyOf", "oneOf", "$ref"];

/** A blank may follow a comma or a colon, and stand nowhere else outside a string, so none can run on. */
const LAYOUT = { whitespace_flexible: false, item_separator: ", ?", key_separator: ": ?" };

const isObject = (value: unknown): value is JsonSchema =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A copy of a schema, in which `change` has been applied to it and to every schema inside it. */
function mapSchemas(schema: unknown, change: (schema: JsonSchema) => JsonSchema): unknown {
  if (Array.isArray(schema)) return schema.map((item) => mapSchemas(item, change));
  if (!isObject(schema)) return schema;
  const entries = Object.entries(schema).map(([key, value]) => {
    if (SUBSCHEMAS.includes(key)) return [key, mapSchemas(value, change)];
    if (!NAMED_SUBSCHEMAS.includes(key) || !isObject(value)) return [key, value];
    return [
      key,
      Object.fromEntries(Object.entries(value).map(([name, item]) => [name, mapSchemas(item, change)])),
    ];
  });
  return change(Object.fromEntries(entries));
}

/** Whether the properties of some object are spread over several schemas, none of which may then forbid the others'. */
function spreadsProperties(root: JsonSchema): boolean {
  let spreads = false;
  mapSchemas(root, (schema) => {
    const combining = COMBINING.filter((key) => key in schema).length;
    spreads ||=
      "allOf" in schema ||
      (combining > 0 && ("properties" in schema || "required" in schema)) ||
      combining > 1;
    return schema;
  });
  return spreads;
}

function closed(schema: JsonSchema): JsonSchema {
  const { properties, required, minProperties } = schema;
  if (!isObject(properties) || minProperties !== undefined) return schema;
  const needsOthers = Array.isArray(required) && required.some((name) => !Object.hasOwn(properties, name));
  return needsOthers ? schema : { additionalProperties: false, ...schema };
}

/** These say nothing, and the engine would refuse them. Zod writes the first for every record. */
function withoutEmptyKeywords(schema: JsonSchema): JsonSchema {
  const isEmpty = ([key, value]: [string, unknown]): boolean =>
    (key === "propertyNames" && JSON.stringify(value) === '{"type":"string"}') ||
    (key === "uniqueItems" && !value);
  return Object.fromEntries(Object.entries(schema).filter((entry) => !isEmpty(entry)));
}

/**
 * Adapts a schema for llguidance, so that any value which satisfies the result also satisfies the original.
 * An object that lists its properties gets no others unless it asks for them, since a small model would go on
 * inventing them.
 */
export function prepareSchema(schema: JsonSchema): JsonSchema {
  const close = spreadsProperties(schema) ? (same: JsonSchema) => same : closed;
  return {
    ...(mapSchemas(schema, (one) => close(withoutEmptyKeywords(one))) as JsonSchema),
    "x-guidance": LAYOUT,
  };
}
