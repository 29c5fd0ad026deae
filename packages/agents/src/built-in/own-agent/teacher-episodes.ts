/** A warm start with no labels: the module runs against the teacher, and the episodes that score well are imitated. */
import { join } from "node:path";
import {
  InputError,
  mean,
  type OptionValues,
  omit,
  randomStream,
  rememberIn,
  shuffled,
  withinTime,
  withoutSecrets,
} from "@proj/core";
import { totalReward } from "@proj/grpo";
import type { Policy, Sequence } from "@proj/models";
import { relayedReplies } from "@proj/serve";
import type { Context } from "../../context/context.js";
import type { SharedOptions } from "../../definition/shared-options.js";
import type { teacherOptions } from "../../models/chat-endpoint.js";
import { openEndpoint } from "../../models/open-endpoint.js";
import { repeatedTo } from "../../training/lessons.js";
import { teachInWaves } from "../../training/waves.js";
import type { RankingJudge } from "../judged/ranking-judge.js";
import type { ModuleTask } from "./agent-module.js";
import { type ModuleSetup, type PlayedModule, playModule } from "./play-module.js";

type Options = SharedOptions & OptionValues<typeof teacherOptions> & { maxTurns: number };

interface Teaching extends ModuleSetup {
  policy: Policy;
  tasks: ModuleTask[];
  out: string;
  judge?: RankingJudge;
}

interface Scored {
  played: PlayedModule;
  reward: number;
}

/**
 * Fields of a request that are not sent to the teacher. The gateway handles streaming and `n` itself, and the teacher
 * has its own model name.
 */
const NOT_PASSED_ON = ["model", "stream", "stream_options", "n"];

/**
 * The episodes whose reward is at least the mean. If all rewards are equal, the episodes are kept only if that reward
 * is above 0.
 */
function wellScored(all: Scored[]): Scored[] {
  const rewards = all.map(({ reward }) => reward);
  if (rewards.every((reward) => reward === rewards[0])) return all.filter(({ reward }) => reward > 0);
  const bar = mean(rewards);
  return all.filter(({ reward }) => reward >= bar);
}

/** Gives a function that plays a task against the teacher. Its replies stay with the run, so a resume pays for none twice. */
function teacherPlayer(
  options: Options,
  teaching: Teaching,
  { signal, warn }: Context,
): (task: ModuleTask) => Promise<PlayedModule> {
  const { teacher: address = "", teacherModel: model, timeout, maxTurns } = options;
  const { policy, out } = teaching;
  const complete = openEndpoint({ role: "teacher", address, model, timeout, onWait: warn });
  const remember = rememberIn(join(out, "teacher"));
  return async (task) => {
    let asking = 0;
    let fault: unknown;
    const source = relayedReplies(policy, async ({ body = {} }, call) => {
      asking++;
      const key = [withoutSecrets(address), model, task.value, call.id];
      const kept = await remember(key, async () =>
        JSON.stringify(await complete(omit(body, NOT_PASSED_ON), call.signal)),
      )
        .catch((error) => {
          if (!call.signal?.aborted) fault ??= error;
          throw error;
        })
        .finally(() => asking--);
      return JSON.parse(kept);
    });
    const wait = <T>(name: string, work: Promise<T>): Promise<T> =>
      withinTime(work, {
        seconds: timeout,
        late: () => new InputError(`${name} did not answer in ${timeout} s`),
        isBusy: () => asking > 0,
        signal,
      });
    const played = await playModule(task, teaching, source, { policy, maxTurns, wait, signal });
    if (fault) throw fault;
    return played;
  };
}

export async function imitateTeacher(
  options: Options,
  teaching: Teaching,
  context: Context,
): Promise<Sequence[]> {
  const { warmStart, seed, maxTokens } = options;
  const { module, judge } = teaching;
  const { note, warn } = context;
  if (warmStart === 0) return [];
  const play = teacherPlayer(options, teaching, context);
  const order = shuffled(teaching.tasks, randomStream(seed, "warm start"));
  const scored: Scored[] = [];
  const faults: string[] = [];

  async function score(task: ModuleTask): Promise<Scored | string> {
    const played = await play(task);
    if (played.failure) return played.failure.message;
    if (played.stopReason !== "done")
      return "A reply of the teacher's was cut short, or its call did not parse";
    if (played.calls.some(({ sample }) => sample.tokens.length > maxTokens))
      return `A reply of the teacher's is longer than \`maxTokens\`, which is ${maxTokens}`;
    const judged = judge && { judge: (await judge.rank([played]))[0] as number };
    return { played, reward: totalReward({ ...played.rewards, ...judged }, module.rewardWeights) ?? 0 };
  }

  let kept: Scored[] = [];
  const tried = await teachInWaves(order, warmStart, context, async (wave) => {
    for (const result of await Promise.all(wave.map(score))) {
      if (typeof result === "string") faults.push(result);
      else scored.push(result);
    }
    kept = wellScored(scored);
    return kept.length;
  });
  if (faults.length > 0)
    warn(`${faults.length} of the teacher's ${tried} episodes are left out. The first: ${faults[0]}.`);
  if (kept.length === 0) {
    warn(
      `None of the teacher's ${tried} episodes scored well, so there is no warm start. Try another \`teacher\`.`,
    );
    return [];
  }
  const reward = mean(kept.map((one) => one.reward)).toFixed(3);
  note(`${kept.length} of the teacher's ${tried} episodes scored well, with a mean reward of ${reward}.`);
  return repeatedTo(warmStart, kept, warn).flatMap(({ played }) =>
    played.sequences.map(({ tokens, mask }) => ({ tokens, mask })),
  );
}
