import { InputError, randomStream, sum } from "@proj/core";
import type { Policy, Prompt, Sampler, Tokenizer } from "@proj/models";
import { AnswerLikelihood } from "./answer-likelihood.js";
import type { Branching } from "./branching.js";
import { type Driver, driveEpisode } from "./drive-episode.js";
import type { Environment, EnvironmentFactory, Observation } from "./environment.js";
import { actionLength, type Episode, type Turn } from "./episode.js";
import { type RewardOptions, rewardEpisode } from "./rewards.js";
import { TurnLedger } from "./turn-ledger.js";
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
  credit?: "episode" | "turn";
}

function singleTurn(task: unknown): Environment {
  const prompt = typeof task === "string" ? task : (task as { prompt?: Prompt } | null)?.prompt;
  if (!prompt) throw new InputError('A task has no "prompt". Give each task one, or pass an environment.');
  return { start: () => prompt, step: () => ({ done: true }) };
}

function readable(prompt: Prompt): string {
  if (typeof prompt === "string") return prompt;
  const lines = prompt.messages.map(({ role, content }) => `${role}: ${content}`);
  return [...lines, ...(prompt.prefill ? [`assistant: ${prompt.prefill}`] : [])].join("\n");
}

/** `closed` says that the action before it ended with an end token. */
export function encodeObservation(tokenizer: Tokenizer, observation: Observation, closed: boolean): number[] {
  return typeof observation === "string"
    ? tokenizer.encode(observation)
    : tokenizer.encodeNextTurn({ ...observation, closed });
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
    userCode,
    signal,
  } = options;
  if (driver) return driveEpisode(task, keys, sampler, { ...options, driver });
  const { contextLength } = policy.config;
  const inEnvironment = <T>(work: () => T | Promise<T>): Promise<T> =>
    userCode.run("The environment", work, signal);
  signal?.throwIfAborted();
  const context = { random: randomStream(...keys, "environment"), tokenizer: policy.tokenizer, signal };
  const creating = (async () => create(task, context))();
  const environment: Environment = await inEnvironment(() => creating).catch((error) => {
    // One that opens after its time is closed then.
    creating.then((late) => late.close?.()).catch(() => {});
    throw error;
  });
  const random = randomStream(...keys, "policy", ...policyKeys);
  const episode: Omit<Episode, "reward"> = {
    tokens: [],
    mask: [],
    logprobs: [],
    entropy: 0,
    prompt: "",
    turns: [],
    answer: "",
    rewards: {},
    stopReason: "turns",
  };
  const append = (tokens: number[], logprobs?: number[]): void => {
    for (const [i, token] of tokens.entries()) {
      episode.tokens.push(token);
      episode.mask.push(logprobs ? 1 : 0);
      episode.logprobs.push(logprobs?.[i] ?? 0);
    }
  };

  const { goldAnswer, stop } = environment;
  const likelihood =
    options.isTraining && goldAnswer
      ? new AnswerLikelihood(goldAnswer, { policy, sampler, signal })
      : undefined;
  const ledger = new TurnLedger();

  const release = sampler.hold(episode.tokens);
  try {
    const prompt = await inEnvironment(() => environment.start());
    episode.prompt = readable(prompt);
    append(policy.tokenizer.encodePrompt(prompt));
    if (episode.tokens.length >= contextLength) {
      const unplayed = { task: taskName(task), tokens: episode.tokens.length, contextLength };
      return { ...episode, reward: null, stopReason: "context", unplayed };
    }
    likelihood?.measure(episode.tokens);
    for (let turn = 0; turn < maxTurns; turn++) {
      const isTrained = !after || turn === after.length;
      const request = { context: episode.tokens, maxTokens, stop, ignoreEnd, random, signal };
      const sample =
        after?.[turn] ??
        (await userCode.sampling(sampler.sample(isTrained ? request : { ...request, temperature: 0 })));
      append(sample.tokens, isTrained ? sample.logprobs : undefined);
      if (isTrained) episode.entropy += sum(sample.entropies);

      const truncated = sample.stopReason === "length";
      const outcome = await inEnvironment(() => environment.step({ text: sample.text, truncated }));
      ledger.open(episode.tokens.length);
      ledger.add(outcome.rewards);
      episode.answer = outcome.answer ?? sample.text;
      options.onTurn?.({ action: sample, answer: episode.answer, rewards: outcome.rewards });
      if (!("observation" in outcome)) {
        episode.turns.push({ action: sample.text, info: outcome.info });
        episode.stopReason = truncated ? "length" : "done";
        break;
      }
      episode.turns.push({
        action: sample.text,
        observation: readable(outcome.observation),
        draw: outcome.draw,
        ...(outcome.draw !== undefined && { drawnAt: episode.tokens.length }),
        info: outcome.info,
      });
      const observed = encodeObservation(policy.tokenizer, outcome.observation, sample.stopReason === "end");
      if (episode.tokens.length + observed.length >= contextLength) {
        episode.stopReason = "context";
        break;
      }
      append(observed);
      likelihood?.measure(episode.tokens);
      if (ending && isTrained && turn + 1 < maxTurns) {
        ledger.add(ending.rewards);
        episode.answer = ending.answer;
        episode.stopReason = "done";
        break;
      }
    }
    const gains = likelihood ? await userCode.sampling(likelihood.gains()) : [];
    for (const [turn, likelihoodGain] of gains.entries()) ledger.add({ likelihoodGain }, turn);
    episode.rewards = ledger.totals();
    if (options.credit === "turn") episode.turnRewards = ledger.weighted(options.rewardWeights);
    const promptDraw = environment.promptDraw?.();
    if (promptDraw !== undefined) (episode.turns[0] as Turn).promptDraw = promptDraw;
    episode.entropy /= Math.max(1, actionLength(episode));
    return await rewardEpisode(task, episode, options);
  } finally {
    release();
    await closeEnvironment(environment, userCode, signal);
  }
}
