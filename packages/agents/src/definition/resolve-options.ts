/**
 * Each of these beats the one before: an option's own default, the agent's, what the choices imply, what a run has
 * stored, a preset, and what was given.
 */
import { describeOption, InputError, type OptionShape, omit, pick } from "@proj/core";
import { parseValues, type Values } from "../context/values.js";
import type { AgentDefinition } from "./agent-definition.js";
import { impliedForAll, type SharedOptions, sharedOptions } from "./shared-options.js";

export type AgentOptions = SharedOptions & Values;

/** An agent with all of its options. */
export interface ConfiguredAgent {
  definition: AgentDefinition;
  options: AgentOptions;
}

export function shapeOf({ options, trainingOptions }: AgentDefinition): OptionShape {
  return { ...sharedOptions, ...options, ...trainingOptions };
}

export function presetOf({ name, presets = {} }: AgentDefinition, { preset }: Values): Values {
  if (preset === undefined) return {};
  if (Object.hasOwn(presets, preset as string)) return presets[preset as string] as Values;
  const known = Object.keys(presets).join(", ") || "none";
  throw new InputError(`${name} has no preset "${preset}". It has ${known}.`);
}

/** `stored` are a run's options. If this agent trained it, they are `complete`, and today's defaults play no part. */
export function resolveOptions(
  definition: AgentDefinition,
  given: Values,
  { stored = {}, complete = false }: { stored?: Values; complete?: boolean } = {},
): AgentOptions {
  const { name, tiny, defaults, implied } = definition;
  const shape = shapeOf(definition);
  const preset = given.preset === stored.preset ? {} : presetOf(definition, given);
  const chosen: Values = { ...stored, ...preset, ...omit(given, []) };
  for (const [key, schema] of Object.entries(pick(shape, Object.keys(stored)))) {
    if (describeOption(schema).kind !== "prompts") continue;
    chosen[key] = { ...(stored[key] as Values), ...(chosen[key] as Values) };
  }
  if (chosen.model === "tiny") chosen.model = `tiny:${typeof tiny === "string" ? tiny : name}`;
  const under = complete
    ? {}
    : { ...impliedForAll({ ...defaults, ...chosen }), ...defaults, ...implied?.(chosen) };
  return parseValues(shape, { ...under, ...chosen }) as AgentOptions;
}
