/** Opens on a worker the agent that a call has open, and makes sure that it is the same. */
import { readFile } from "node:fs/promises";
import { InputError, pick } from "@proj/core";
import type { Context } from "../context/context.js";
import { isBuiltIn, pathNames, type Values } from "../context/values.js";
import { type OpenAgent, openAgent } from "../definition/open-agent.js";
import { type AgentOptions, shapeOf } from "../definition/resolve-options.js";
import { type ModelOptions, withFrozenPolicy } from "../models/open-policy.js";
import { type Briefed, type Briefing, brief, takeBriefing, type Worker } from "./briefing.js";

export interface AgentSetup {
  agent: string;
  briefing: Briefing;
}

/**
 * The inputs that must be the same on a worker as on the caller: the tasks, the user's code, and what the workload
 * depends on.
 */
async function identifyAgent({ definition, options, data, workload }: OpenAgent): Promise<Values> {
  const named = options.appworld ? [] : Object.values(pick(options, definition.codeOptions ?? []));
  const modules = named.filter((path) => !isBuiltIn(path));
  const code = await Promise.all(modules.map((path) => readFile(String(path), "utf8")));
  return { ...workload.dependsOn, data: [data.tasks("all"), code] };
}

/**
 * The `setup` from which workers open the agent, and the `identity` that their copy must match. They use the
 * `precision` that is given here.
 */
export async function shareAgent(
  agent: OpenAgent,
  { precision, more }: { precision?: ModelOptions["precision"]; more?: Values[] },
  context: Context,
): Promise<{ setup: AgentSetup; identity: Values }> {
  const { definition } = agent;
  const [options, paths] = [{ ...agent.options, precision }, pathNames(shapeOf(definition))];
  const briefing = await brief({ options, paths, more, neverSent: definition.codeOptions }, context);
  return { setup: { agent: definition.name, briefing }, identity: await identifyAgent(agent) };
}

/** Loads the model for long enough to tell which it is, and in which precision this machine would run it. */
export function identifyModel(
  options: ModelOptions,
  context: Context,
): Promise<Pick<ModelOptions, "model" | "precision">> {
  return withFrozenPolicy(options, context, async (policy) => ({
    model: await policy.identity(),
    precision: policy.describe().precision,
  }));
}

export interface JoinedAgent extends Omit<Briefed, "remove" | "options"> {
  agent: OpenAgent;
  identity: Values;
}

interface Closing {
  close(): void | Promise<void>;
}

/**
 * Opens the caller's agent on a worker, and passes it to `serve`. The agent is closed when the result is closed, or if
 * `serve` fails.
 */
export async function joinAgent<Served extends object>(
  worker: Worker,
  { setup, signal }: { setup: AgentSetup; signal: AbortSignal },
  serve: (joined: JoinedAgent) => Promise<Served & Partial<Closing>>,
): Promise<Served & Closing> {
  const definition = worker.agents.find(({ name }) => name === setup.agent);
  if (!definition)
    throw new InputError(`It has no agent "${setup.agent}". Start it with that among its \`agents\`.`);
  const { remove, options, ...briefed } = await takeBriefing(worker, setup.briefing, definition.codeOptions);
  const context = { ...briefed.context, signal };
  let agent: OpenAgent | undefined;
  let served: (Served & Partial<Closing>) | undefined;
  async function close(): Promise<void> {
    await served?.close?.();
    await agent?.workload.close?.();
    await remove();
  }
  try {
    agent = await openAgent(
      { definition, options: options as AgentOptions },
      { ...context, purpose: "train" },
    );
    served = await serve({ ...briefed, context, agent, identity: await identifyAgent(agent) });
    return { ...served, close };
  } catch (error) {
    await close();
    throw error;
  }
}
