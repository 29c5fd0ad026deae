import { InputError, pick } from "@proj/core";
import type { Values } from "../context/values.js";
import type { AgentDefinition } from "../definition/agent-definition.js";
import type { OpenAgent } from "../definition/open-agent.js";
import { type ConfiguredAgent, resolveOptions, shapeOf } from "../definition/resolve-options.js";
import { checkConsent } from "../runs/consent.js";
import { readRun, retrieverOf, type StoredRun, storedOptions, weightsOf } from "../runs/stored-run.js";
import { findAgent } from "./find-agent.js";
import { checkOptions } from "./option-groups.js";

/** What a trained agent keeps of the shared options. The others were for its training. */
const KEPT = ["data", "preset", "maxTokens", "timeout"];

/** The agent with what was given, over the `inherited` options of a run. */
export async function configureAgent(
  definition: AgentDefinition,
  given: Values,
  { run, inherited }: { run?: StoredRun; inherited?: string[] },
): Promise<ConfiguredAgent> {
  const { name, codeOptions } = definition;
  const trainedAs = run?.metadata.agent ?? name;
  if (trainedAs !== name)
    throw new InputError(
      `${run?.folder} is a run of ${trainedAs}, not of ${name}. Name ${trainedAs} instead.`,
    );
  const shape = shapeOf(definition);
  const stored = run ? storedOptions(run, inherited ? pick(shape, inherited) : shape, given) : {};
  await checkConsent({ run: run?.folder ?? "", given, inherited: stored, codeOptions });
  const complete = run?.metadata.agent !== undefined;
  const options = resolveOptions(definition, pick(given, Object.keys(shape)), { stored, complete });
  await definition.check?.(options, given);
  return { definition, options };
}

export interface TrainedAgent {
  configured: ConfiguredAgent;
  given: Values;
  run?: StoredRun;
}

/** The agent to evaluate or to ask: with `run`, as that run shaped it, and with the weights that it trained. */
export async function configureTrained(
  use: "evaluate" | "ask",
  choice: string | AgentDefinition | undefined,
  raw: Values,
): Promise<TrainedAgent> {
  const run = raw.run === undefined ? undefined : await readRun(String(raw.run));
  if (choice === undefined && run?.metadata.agent === undefined)
    throw new InputError(
      "Nothing says which agent this is. Give `agent`, or a `run` that `trainAgent` wrote.",
    );
  const definition = findAgent(choice ?? run?.metadata.agent);
  const given = checkOptions(use, definition, raw);
  // The run's `ownerColumn` describes the chat log that it was trained on, so another log does not inherit it.
  const isOtherLog = "corpus" in given || ("data" in given && run?.metadata.corpus === undefined);
  const inherited = [...KEPT, ...Object.keys(definition.options ?? {})].filter(
    (name) => !isOtherLog || name !== "ownerColumn",
  );
  const weights = run && weightsOf(run, given);
  const { options } = await configureAgent(definition, { ...given, ...weights }, { run, inherited });
  const retriever = run && given.queryAdapter === undefined && retrieverOf(run);
  return { configured: { definition, options: { ...options, ...retriever } }, given, run };
}

/** Says so if the files that a run names hold another corpus than it was trained on, and the user has named none. */
export function describeOtherCorpus(
  { run, given }: TrainedAgent,
  { workload }: OpenAgent,
): string | undefined {
  const [was, is] = [run?.metadata.corpusFingerprint, workload.corpusFingerprint];
  const isNamed = ["data", "corpus", "index", "dateOrder", "ownerColumn"].some((name) => name in given);
  if (isNamed || was === undefined || is === undefined || was === is) return undefined;
  const name = ["corpus", "index"].find((known) => run?.metadata[known] !== undefined) ?? "data";
  return `${run?.metadata[name] ?? "The sample"} has changed since ${run?.folder} was trained on it. If that is meant, give it as \`${name}\`.`;
}
