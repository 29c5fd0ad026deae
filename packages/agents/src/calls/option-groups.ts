/** The options that each call takes, under the headings that help and the manual show them by. */
import { checkGiven, InputError, type OptionShape, omit, option, refuseUnknown } from "@proj/core";
import { trainerOptions } from "@proj/grpo";
import { backendOptions, clusterOptions } from "../context/context.js";
import { quoted, type Values } from "../context/values.js";
import type { AgentDefinition } from "../definition/agent-definition.js";
import { splitOptions } from "../definition/choose-tasks.js";
import { armOptions, dataOptions, objectiveOptions, taskOptions } from "../definition/shared-options.js";
import { judgeOptions } from "../evaluation/judge.js";
import { adapterOptions, modelOptions } from "../models/open-policy.js";
import { consentOptions } from "../runs/consent.js";
import { runOptions } from "../runs/stored-run.js";
import { planOptions } from "../studies/plan-study.js";
import { AGENTS } from "./find-agent.js";

export type AgentUse = "train" | "evaluate" | "ask" | "study";

export const trainCallOptions = {
  out: option.text.optional().describe("the run folder to write; by default a new one under runs/"),
  resume: option.switch.optional().describe("continue the run in that folder, with its stored options"),
};

export const evaluateCallOptions = {
  ...splitOptions,
  compare: option.switch
    .optional()
    .describe("score the model without its adapter too, and give the paired difference"),
  predictions: option.text.optional().describe("the file to write the predictions to"),
  out: option.text.optional().describe("the folder to write them in; by default the run's"),
};

const { model, adapter, thinking, ...limits } = modelOptions;
const { steps, ...trainer } = trainerOptions;
const { maxTokens, seed, timeout } = trainerOptions;

/**
 * Whether the agent has a `judge` option of its own. That judge gives its reward, and replaces the one that checks
 * answers in an evaluation.
 */
export function hasOwnJudge(definition?: AgentDefinition): boolean {
  return "judge" in (definition?.options ?? {});
}

function groupsOf(use: AgentUse, definition?: AgentDefinition): Record<string, OptionShape> {
  const { name = "Agent", options, trainingOptions, requestOptions } = definition ?? {};
  const common = { data: dataOptions.data, model, thinking, preset: dataOptions.preset };
  const machine = { ...limits, ...backendOptions, ...(use !== "ask" && clusterOptions) };
  if (use === "ask")
    return {
      Common: { ...runOptions, ...common, adapter, maxTokens, timeout, ...consentOptions },
      [name]: { ...requestOptions, ...options },
      Machine: machine,
    };
  if (use === "evaluate") {
    const sample = { limit: taskOptions.limit, seed };
    return {
      Common: {
        ...runOptions,
        ...common,
        adapter,
        ...evaluateCallOptions,
        ...sample,
        maxTokens,
        timeout,
        ...consentOptions,
      },
      [name]: { ...options },
      ...(!hasOwnJudge(definition) && { Judge: judgeOptions }),
      Machine: machine,
    };
  }
  const own =
    use === "train"
      ? { ...trainCallOptions, ...armOptions, ...consentOptions }
      : { ...planOptions, ...splitOptions };
  return {
    Common: { ...common, steps, ...own },
    [name]: { ...options, ...trainingOptions },
    Training: { ...taskOptions, ...trainer },
    Objective: objectiveOptions,
    Adapter: { adapter, ...adapterOptions },
    Machine: machine,
  };
}

/** The options of a call, by heading. With a `definition`, they include that agent's own options and take its defaults. */
export function optionGroups(use: AgentUse, definition?: AgentDefinition): Record<string, OptionShape> {
  const defaults: Values = definition?.defaults ?? {};
  const withDefaults = (shape: OptionShape): OptionShape =>
    Object.fromEntries(
      Object.entries(shape).map(([name, schema]) => [
        name,
        name in defaults ? schema.default(defaults[name]) : schema,
      ]),
    );
  return Object.fromEntries(
    Object.entries(groupsOf(use, definition)).map(([heading, shape]) => [heading, withDefaults(shape)]),
  );
}

function ownNames({ options, trainingOptions, requestOptions }: AgentDefinition): string[] {
  return Object.keys({ ...options, ...trainingOptions, ...requestOptions });
}

/** Refuses a name that the shape lacks, and says so if it is another agent's. */
export function refuseStray(definition: AgentDefinition, shape: OptionShape, given: Values): void {
  for (const name of Object.keys(omit(given, [...Object.keys(shape), ...ownNames(definition)]))) {
    const owners = AGENTS.filter((other) => ownNames(other).includes(name)).map((other) => other.name);
    if (owners.length > 0)
      throw new InputError(
        `${quoted(name)} belongs to ${owners.join(" and ")}, not to ${definition.name}. Leave it out.`,
      );
  }
  refuseUnknown(shape, given, quoted);
}

/** Checks and converts what was given. The options of a question belong to `ask`, and not to loading. */
export function checkOptions(use: AgentUse, definition: AgentDefinition, given: Values): Values {
  const all: OptionShape = Object.assign({}, ...Object.values(groupsOf(use, definition)));
  const shape = omit(all, Object.keys(definition.requestOptions ?? {})) as OptionShape;
  refuseStray(definition, shape, given);
  return checkGiven(shape, given, quoted);
}
