import { InputError, randomStream, sum } from "@proj/core";
import type { Policy, Prompt, Sample, SampleRequest, Sampler } from "@proj/models";
import type { Branching } from "./branching.js";
import { type Driver, driveEpisode } from "./drive-episode.js";
import type { Environment, EnvironmentFactory, Observation } from "./environment.js";
import { actionLength, type Episode, type SampledSequence, type Turn } from "./episode.js";
import { addRewards, type RewardOptions, rewardEpisode } from "./rewards.js";
import { asSampled } from "./right-action.js";
import { TokenLog } from "./token-log.js";
import { taskName } from "./unplayed.js";
import type { UserCode } from "./user-code.js";

export interface PlayOptions<Task> extends RewardOptions<Task> {
  policy: Policy;
  /** By default one turn, in reply to a task that is a prompt or has a `prompt`. */
  environment?: EnvironmentFactory<Task>;
  /** Plays each episode in place of an environment. */
  driver?: Driver<Task>;
  /** Is told when an environment or a reward keeps its batch waiting. `process.emitWarning` by default. */
  onSlow?: (message: string) => void;
  signal?: AbortSignal;
}

export interface Limits {
  /** For each turn. */
  maxTokens: number;
  /** Makes every turn exactly `maxTokens` long, as a benchmark must. */
  ignoreEnd?: boolean;
  maxTurns: number;
}

/** What only the trainer asks for. */
interface Training extends Branching {
  isTraining?: boolean;
  /** The temperature at which the policy is sampled. */
  temperature?: number;
}

function singleTurn(task: unknown): Environment {
  const prompt = typeof task === "string" ? task : (task as { prompt?: Prompt } | null)?.prompt;
  if (!prompt) throw new InputError('A task has no "prompt". Give each task one, or pass an environment.');
  return { start: () => prompt, step: () => ({ done: true }) };
}

function readable(prompt: Prompt | Observation): string {
  if (typeof prompt === "string") return prompt;
  if ("prompt" in prompt) return readable(prompt.prompt);
  const lines = prompt.messages.map(({ role, content }) => `${role}: ${content}`);
  return [...lines, ...(prompt.prefill ? [`assistant: ${prompt.prefill}`] : [])].join("\n");
}

/** After an abort, an environment has this long to close. */
const CLOSING_MS = 1000;

async function closeEnvironment(
  environment: Environment,
  userCode: UserCode,
  signal?: AbortSignal,
): Promise<void> {
  if (!environment.close) return;
  const closing = userCode.run(
    "The environment",
    () => environment.close?.(),
    signal?.aborted ? AbortSignal.timeout(CLOSING_MS) : signal,
  );
  await closing.catch((error) => Promise.reject(signal?.aborted ? signal.reason : error));
}

/** Plays and rewards one episode. `keys` name its random streams, and so decide all that is drawn. */
export async function playEpisode<Task>(
  task: Task,
  keys: (string | number)[],
  sampler: Sampler,
  options: PlayOptions<Task> & Limits & Training & { userCode: UserCode },
): Promise<Episode> {
  const {
    policy,
    environment: create = singleTurn,
    driver,
    maxTokens,
    maxTurns,
    ignoreEnd,
    after,
    ending,
    policyKeys = [],
    isTraining = false,
    userCode,
    signal,
  } = options;
  if (driver) return driveEpisode(task, keys, sampler, { ...options, driver });
  const { contextLength } = policy.config;
  const inEnvironment = <T>(work: () => T | Promise<T>): Promise<T> =>
    userCode.run("The environment", work, signal);
  signal?.throwIfAborted();
  const context = {
    random: randomStream(...keys, "environment"),
    tokenizer: policy.tokenizer,
    isTraining,
    signal,
  };
  const creating = (async () => create(task, context))();
  const environment: Environment = await inEnvironment(() => creating).catch((error) => {
    // An environment that finishes opening after a time-out or an abort must still be closed.
    creating.then((late) => late.close?.()).catch(() => {});
    throw error;
  });
  const random = randomStream(...keys, "policy", ...policyKeys);
  const log = new TokenLog(policy.tokenizer);
  const played: Omit<Episode, "reward" | keyof SampledSequence> = {
    entropy: 0,
    prompt: "",
    turns: [],
    answer: "",
    rewards: {},
    stopReason: "turns",
  };
  const withTokens = (): Omit<Episode, "reward"> => {
    const [first, ...others] = log.sequences();
    return { ...first, ...(others.length > 0 && { otherSequences: others }), ...played };
  };

  const { stop } = environment;

  async function act(request: SampleRequest, isTrained: boolean): Promise<Sample> {
    if (!isTrained) return userCode.sampling(sampler.sample({ ...request, temperature: 0 }));
    const right = options.isGuided ? await inEnvironment(() => environment.rightAction?.()) : undefined;
    const scoring = { sampler, tokenizer: policy.tokenizer, contextLength };
    const guided =
      right &&
      (await userCode.sampling(asSampled(right, { ...request, temperature: options.temperature }, scoring)));
    if (!guided) return userCode.sampling(sampler.sample(request));
    played.isGuided = true;
    return guided;
  }

  const releases = [sampler.hold(log.context)];
  try {
    const prompt = await inEnvironment(() => environment.start());
    played.prompt = readable(prompt);
    log.append(policy.tokenizer.encodePrompt(prompt));
    if (log.context.length >= contextLength) {
      const unplayed = { task: taskName(task), tokens: log.context.length, contextLength };
      return { ...withTokens(), reward: null, stopReason: "context", unplayed };
    }
    for (let turn = 0; turn < maxTurns; turn++) {
      const isTrained = !after || turn === after.length;
      const request = { context: log.context, maxTokens, stop, ignoreEnd, random, signal };
      const sample = after?.[turn] ?? (await act(request, isTrained));
      log.append(sample.tokens, isTrained ? sample.logprobs : undefined);
      if (isTrained) played.entropy += sum(sample.entropies);

      const truncated = sample.stopReason === "length";
      const outcome = await inEnvironment(() => environment.step({ text: sample.text, truncated }));
      addRewards(played.rewards, outcome.rewards);
      played.answer = outcome.answer ?? sample.text;
      options.onTurn?.({ action: sample, answer: played.answer, rewards: outcome.rewards });
      if (!("observation" in outcome)) {
        played.turns.push({ action: sample.text, info: outcome.info });
        played.stopReason = truncated ? "length" : "done";
        break;
      }
      const before = log.context.length;
      const fits = log.observe(outcome.observation, sample.stopReason === "end", contextLength);
      const isNewPrompt = log.context !== request.context;
      played.turns.push({
        action: sample.text,
        observation: readable(outcome.observation),
        ...(isNewPrompt && { isNewPrompt }),
        draw: outcome.draw,
        ...(outcome.draw !== undefined && { drawnAt: log.hasRestarted ? 0 : before }),
        info: outcome.info,
      });
      if (!fits) {
        played.stopReason = "context";
        break;
      }
      if (isNewPrompt) releases.push(sampler.hold(log.context));
      if (ending && isTrained && turn + 1 < maxTurns) {
        addRewards(played.rewards, ending.rewards);
        played.answer = ending.answer;
        played.stopReason = "done";
        break;
      }
    }
    const promptDraw = environment.promptDraw?.();
    if (promptDraw !== undefined) (played.turns[0] as Turn).promptDraw = promptDraw;
    played.entropy /= Math.max(1, sum(log.sequences().map(actionLength)));
    return await rewardEpisode(task, withTokens(), options);
  } finally {
    for (const release of releases) release();
    await closeEnvironment(environment, userCode, signal);
  }
}
