import { inspect } from "node:util";
import type { DrivenEpisode, DriverContext } from "@proj/grpo";
import { type Gateway, type RecordedCall, type ReplySource, recordingModel } from "@proj/serve";
import type { AgentModule, ModuleTask } from "./agent-module.js";
import { isModelsFault } from "./blame.js";

export interface ModuleSetup {
  module: AgentModule;
  gateway: Gateway;
  /** With a judge, `run` need return no reward. */
  isJudged: boolean;
}

export interface PlayedModule extends DrivenEpisode {
  calls: RecordedCall[];
}

type Ending = { returned: unknown } | { thrown: unknown } | { late: Error };

/** An error may hold a whole response. */
const MOST_CHARACTERS = 500;

const isScore = (value: unknown): boolean =>
  value === null || typeof value === "boolean" || Number.isFinite(value);

/** What `run` returned, as named rewards. It gives nothing for what is no reward. */
function rewardsIn(returned: unknown, isJudged: boolean): Record<string, number> | undefined {
  if (isJudged && (returned === undefined || typeof returned === "string")) return {};
  const isNamed = typeof returned === "object" && returned !== null && !Array.isArray(returned);
  const entries = Object.entries(isNamed ? returned : { reward: returned });
  if (!entries.every(([, value]) => isScore(value))) return undefined;
  return Object.fromEntries(
    entries.flatMap(([name, value]) => (value === null ? [] : [[name, Number(value)]])),
  );
}

/** Runs the module on one task, against a model whose replies come from `source`. A failure is part of the result. */
export async function playModule(
  task: ModuleTask,
  { module, gateway, isJudged }: ModuleSetup,
  source: ReplySource,
  { policy, maxTurns, wait, signal }: Omit<DriverContext, "sample" | "randomFor">,
): Promise<PlayedModule> {
  const model = recordingModel({ policy, source, maxCalls: maxTurns });
  const { disconnect, ...address } = gateway.connect(model);
  const stopping = new AbortController();
  // Each episode has its own copy of the task, so that one which changes it affects no other.
  const running = (async () =>
    module.run(structuredClone(task.value), {
      ...address,
      model: model.name,
      signal: stopping.signal,
    }))().then(
    (returned): Ending => ({ returned }),
    (thrown): Ending => ({ thrown }),
  );
  const ending = await wait("The module's run", running).catch((late): Ending => {
    stopping.abort(late);
    return { late };
  });
  disconnect();
  await model.close();
  signal?.throwIfAborted();

  const recording = model.recording();
  function failed(message: string, byModel = false): PlayedModule {
    const withoutSecret = message.replaceAll(address.baseURL, "baseURL");
    return { ...recording, failure: { message: withoutSecret.slice(0, MOST_CHARACTERS), byModel } };
  }
  if ("late" in ending) return failed(ending.late.message);
  if ("thrown" in ending)
    return failed(
      `The module's run threw ${describe(ending.thrown)}`,
      isModelsFault(ending.thrown, recording),
    );
  if (recording.calls.length === 0)
    return failed(
      "The module's run got no reply from the model. It must await a POST to baseURL/chat/completions",
    );
  const rewards = rewardsIn(ending.returned, isJudged);
  if (rewards) return { ...recording, rewards };
  return failed(
    `The module's run returned ${describe(ending.returned)}, where a finite number or named ones are needed`,
  );
}

function describe(value: unknown): string {
  return value instanceof Error
    ? `${value.name}: ${value.message}`
    : inspect(value, { breakLength: Infinity });
}
