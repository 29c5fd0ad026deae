import { InputError, randomStream } from "@proj/core";
import { type EnvironmentFactory, type StepMetrics, train } from "@proj/grpo";
import type { Policy } from "@proj/models";
import { timeKernels } from "@proj/tensor";
import { median, randomText } from "./measure.js";
import type { Timing } from "./timing.js";

export interface StepTimes {
  promptTokens: number;
  completionTokens: number;
  groupSize: number;
  turns: number;
  /** These three are medians. */
  secondsPerStep: number;
  sampleSeconds: number;
  updateSeconds: number;
  seconds: number[];
  tokensPerStep: number;
  peakMemoryBytes: number;
  /** Each native kernel's share of the time. */
  profile?: Record<string, number>;
  /** The mean step of the profile, which is longer, since each kernel is waited for. */
  profiledSeconds?: number;
}

/** Times whole steps of the real trainer: one group, new text each step, full-length replies, random rewards. */
export async function timeSteps(policy: Policy, timing: Timing): Promise<StepTimes> {
  const { promptTokens, completionTokens = 16, groupSize, turns, observationTokens, steps, seed } = timing;
  const { terminal, signal } = timing;
  const write = randomText(policy.tokenizer);
  const template = policy.tokenizer.encodePrompt(write(1, randomStream(seed))).length - 1;
  const episodeTokens = promptTokens + turns * completionTokens + (turns - 1) * observationTokens;
  if (promptTokens <= template)
    throw new InputError(`The chat template alone has ${template} tokens. Raise --prompt-tokens above that.`);
  if (episodeTokens > policy.config.contextLength) {
    throw new InputError(
      `An episode would have ${episodeTokens} tokens, and the model's context holds ${policy.config.contextLength}. Ask for fewer.`,
    );
  }
  policy.memory.require(episodeTokens);

  const environment: EnvironmentFactory<string> = (prompt, { random }) => {
    let turn = 0;
    return {
      start: () => prompt,
      step: () =>
        ++turn < turns
          ? { observation: write(observationTokens, random) }
          : { done: true, rewards: { random: random() } },
    };
  };
  const measure = async (count: number, label: string): Promise<StepMetrics[]> => {
    const rows: StepMetrics[] = [];
    terminal.progress(label, 0, count);
    await train({
      policy,
      tasks: Array.from({ length: count }, (_, i) =>
        write(promptTokens - template, randomStream(seed, label, i)),
      ),
      environment,
      steps: count,
      seed,
      groupSize,
      groupsPerStep: 1,
      maxTokens: completionTokens,
      maxTurns: turns,
      ignoreEnd: true,
      learningRate: 1e-6,
      signal,
      onProgress: (event) =>
        event.type === "step" && terminal.progress(label, rows.push(event.metrics), count),
    });
    signal.throwIfAborted();
    return rows;
  };

  const timed = (await measure(1 + steps, "Timing")).slice(1);
  const seconds = timed.map((row) => row.seconds);
  const result = {
    promptTokens,
    completionTokens,
    groupSize,
    turns,
    secondsPerStep: median(seconds),
    sampleSeconds: median(timed.map((row) => row.sampleSeconds as number)),
    updateSeconds: median(timed.map((row) => row.seconds - (row.sampleSeconds as number))),
    seconds,
    tokensPerStep: timed[0]?.tokens as number,
    peakMemoryBytes: process.resourceUsage().maxRSS * 1024,
  };
  if (!timing.profile) return result;

  let total = 0;
  const kernels = await timeKernels(async () => {
    for (const row of await measure(steps, "Profiling")) total += row.seconds;
  });
  const shares = Object.entries(kernels).map(([name, spent]) => [name, spent / total] as const);
  const outside = 1 - shares.reduce((sum, [, share]) => sum + share, 0);
  return {
    ...result,
    profiledSeconds: total / steps,
    profile: Object.fromEntries([...shares, ["javascript", outside] as const].sort((a, b) => b[1] - a[1])),
  };
}
