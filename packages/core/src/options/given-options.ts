import { z } from "zod";
import { InputError } from "../input-error.js";
import { nearestName, plainName } from "./nearest-name.js";
import type { OptionShape } from "./option.js";
import { parseOptions } from "./parse-options.js";

interface OptionDescription {
  help?: string;
  kind?: "path" | "switch" | "prompts";
  isList?: boolean;
  fallback?: unknown;
}

/** What an option's declaration says. Where it wraps another, its own help and default win. */
export function describeOption(schema: z.ZodType): OptionDescription {
  const { innerType } = schema.def as { innerType?: z.ZodType };
  const inner = innerType ? describeOption(innerType) : {};
  return {
    help: schema.description ?? inner.help,
    kind: (schema.meta()?.kind as OptionDescription["kind"]) ?? inner.kind,
    isList: (schema.meta()?.isList as boolean | undefined) ?? inner.isList,
    fallback: schema.safeParse(undefined).data,
  };
}

/** A copy with only the keys in `names`, less any whose value is undefined. */
export function pick<Values extends object, Name extends keyof Values>(
  values: Values,
  names: readonly Name[],
): Pick<Values, Name> {
  const entries = names.flatMap((name) => (values[name] === undefined ? [] : [[name, values[name]]]));
  return Object.fromEntries(entries);
}

/** A copy without the keys in `names`, and without any whose value is undefined. */
export function omit<Values extends object>(values: Values, names: readonly string[]): Partial<Values> {
  const kept = Object.keys(values).filter((name) => !names.includes(name));
  return pick(values, kept as (keyof Values)[]);
}

/** Checks and converts the values that the shape knows, and fills in no default. Other values pass as they are. */
export function checkGiven(
  shape: OptionShape,
  given: object,
  where?: (name: string) => string,
): Record<string, unknown> {
  const values = omit(given, []);
  const known = pick(shape, Object.keys(values));
  const parsed = parseOptions(z.object(known), values, where);
  // Parsing fills in the prompts that were not given.
  const prompts = Object.entries(known).filter(([, schema]) => describeOption(schema).kind === "prompts");
  return { ...values, ...omit(parsed, Object.keys(Object.fromEntries(prompts))) };
}

/** Gives each key of a document that a person wrote its option's own spelling. `where` names the document. */
export function byName(document: object, shape: OptionShape, where: string): Record<string, unknown> {
  const names = new Map(Object.keys(shape).map((name) => [plainName(name), name]));
  const values: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(document)) {
    const name = names.get(plainName(key));
    if (!name) {
      const nearest = nearestName(key, Object.keys(shape))?.name;
      throw new InputError(
        `${where} has the key "${key}", which is no option here. Did you mean "${nearest}"?`,
      );
    }
    if (name in values) throw new InputError(`${where} sets "${name}" twice. Keep one.`);
    values[name] = value;
  }
  return values;
}

/** Refuses a name that the shape lacks. `where` turns an option's name into what the user would write. */
export function refuseUnknown(shape: OptionShape, given: object, where: (name: string) => string): void {
  const [unknown] = Object.keys(omit(given, Object.keys(shape)));
  if (unknown === undefined) return;
  const nearest = nearestName(unknown, Object.keys(shape))?.name;
  const hint = nearest === undefined ? "" : ` Did you mean ${where(nearest)}?`;
  throw new InputError(`There is no option ${where(unknown)} here.${hint}`);
}
