import { basename, join, resolve } from "node:path";
import { InputError, type OptionValues, omit, option, pick, refuseUnknown } from "@proj/core";
import { type ChatModel, policyModel, policyModelOptions } from "@proj/serve";
import type { Context } from "../context/context.js";
import { type Given, parseValues, quoted, type Values } from "../context/values.js";
import { modelOptions, openPolicy } from "../models/open-policy.js";
import { readRun, type StoredRun, weightsOf } from "../runs/stored-run.js";
import { agentModel } from "../serving/agent-model.js";
import { withContext } from "./call-context.js";
import { configureTrained } from "./configure-agent.js";
import { type AgentChoice, agentsOf } from "./find-agent.js";
import { type LoadAgentOptions, loadTrained } from "./load-agent.js";

const ownOptions = {
  run: option.paths
    .optional()
    .describe("a run folder, or several; a request chooses one by its folder's name"),
  allowTools: option.switch.default(false).describe("serve an agent that runs tools, as a skills run does"),
  histories: option.text
    .optional()
    .describe("the folder in which a memory agent keeps what its users say; by default RUN/histories"),
  cacheMemory: policyModelOptions.cacheMemory,
};

export const chatModelOptions = { ...ownOptions, ...modelOptions, maxTokens: policyModelOptions.maxTokens };

export type LoadChatModelsOptions<Choice extends AgentChoice = AgentChoice> = Omit<
  LoadAgentOptions<Choice>,
  "run"
> &
  Given<Omit<OptionValues<typeof ownOptions>, "run">> & { run?: string | readonly string[] };

type Naming = Pick<ChatModel, "name" | "aliases">;
type Settings = OptionValues<typeof ownOptions>;

/** Loads a chat model with no agent around it. Like `generate`, it runs in fp32 unless `precision` is given. */
async function loadPlainModel(
  given: Values,
  run: StoredRun | undefined,
  { takesAnyName, ...naming }: Naming & Pick<ChatModel, "takesAnyName">,
  context: Context,
): Promise<ChatModel> {
  refuseUnknown(chatModelOptions, given, quoted);
  const options = parseValues(chatModelOptions, given);
  const weights = run && weightsOf(run, given);
  const policy = await openPolicy({ ...options, ...weights }, context, {
    train: "nothing",
    precision: "fp32",
  });
  const model = policyModel({ ...pick(options, ["maxTokens", "cacheMemory"]), ...naming, policy });
  return { ...model, takesAnyName, close: () => model.close().finally(() => policy.dispose()) };
}

async function loadWholeAgent(
  choice: AgentChoice | undefined,
  given: Values,
  { allowTools, histories, ...naming }: Naming & Pick<Settings, "allowTools" | "histories">,
  context: Context,
): Promise<ChatModel> {
  const trained = await configureTrained("ask", choice, given);
  if (trained.configured.definition.runsTools && !allowTools) {
    throw new InputError(
      `${naming.name} runs tools, with code that its model writes for whoever asks. To serve it even so, give \`allowTools\`.`,
    );
  }
  const folder = histories ?? join(trained.run?.folder ?? ".", "histories");
  return agentModel(await loadTrained(trained, context), { ...naming, histories: resolve(folder) });
}

/** A run is named after its folder, or by its whole path where two folders have one name. */
function nameRun(folder: string, all: readonly string[]): Naming {
  const nameOf = (path: string): string => basename(resolve(path));
  const isShared = all.filter((other) => nameOf(other) === nameOf(folder)).length > 1;
  return { name: isShared ? folder : nameOf(folder), aliases: [folder] };
}

async function loadAll(choice: AgentChoice | undefined, raw: Values, context: Context): Promise<ChatModel[]> {
  const {
    run: folders = [],
    cacheMemory,
    ...settings
  } = parseValues(ownOptions, pick(raw, Object.keys(ownOptions)));
  const given = omit(raw, Object.keys(ownOptions));
  if (folders.length === 0 && choice !== undefined) {
    const name = typeof choice === "string" ? choice : choice.name;
    return [await loadWholeAgent(choice, given, { ...settings, name }, context)];
  }
  if (folders.length === 0) {
    const { model: name } = parseValues(modelOptions, pick(given, ["model"]));
    return [
      await loadPlainModel(
        { ...given, cacheMemory },
        undefined,
        { name, aliases: [basename(name)] },
        context,
      ),
    ];
  }
  const share = { cacheMemory: Math.max(1e6, cacheMemory / folders.length) };
  const models: ChatModel[] = [];
  try {
    for (const folder of folders) {
      const [run, naming] = [await readRun(folder), nameRun(folder, folders)];
      const { servedAsModel } =
        agentsOf({ agent: choice }).find(({ name }) => name === run.metadata.agent) ?? {};
      const takesAnyName = servedAsModel === "any name" && folders.length === 1;
      const loading =
        run.metadata.agent === undefined || servedAsModel
          ? loadPlainModel({ ...given, ...share }, run, { ...naming, takesAnyName }, context)
          : loadWholeAgent(choice, { ...given, run: folder }, { ...settings, ...naming }, context);
      models.push(await loading);
    }
    return models;
  } catch (error) {
    await Promise.all(models.map((model) => model.close()));
    throw error;
  }
}

/**
 * Loads a model, or each run's whole agent, for `chatHandler` of `@proj/serve`. Runs on one base model share its weights.
 * `signal` ends only the loading. The caller closes them.
 */
export async function loadChatModels<Choice extends AgentChoice>(
  call: LoadChatModelsOptions<Choice>,
): Promise<ChatModel[]> {
  call.signal?.throwIfAborted();
  const loading = new AbortController();
  const abort = (): void => loading.abort(call.signal?.reason);
  call.signal?.addEventListener("abort", abort);
  return withContext({ ...call, signal: loading.signal }, (context, raw) =>
    loadAll(call.agent, raw, context),
  ).finally(() => call.signal?.removeEventListener("abort", abort));
}
