import { existsSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { evaluate } from "@proj/grpo";
import type { Prompt } from "@proj/models";
import type { Context } from "../command.js";
import { openFrozenPolicy } from "../open-policy.js";
import { BACKEND } from "../settings/groups.js";
import { pick } from "../settings/settings.js";
import { withRun } from "../settings/stored-settings.js";

interface Request {
  prompt: Prompt;
  stop?: string[];
}

export interface LocalModel {
  /** Plain data that changes when the replies could. */
  identity: unknown;
  reply(prompt: Prompt, options?: { stop?: string[] }): Promise<string>;
  dispose(): void;
}

/** A frozen model or a run's, which answers greedily. Requests that arrive together decode as one batch. */
export async function openLocalModel(context: Context, name: string, maxTokens: number): Promise<LocalModel> {
  const { model, adapter } = existsSync(join(name, "checkpoints"))
    ? await withRun({ run: name })
    : { model: name, adapter: undefined };
  const settings = { ...pick(context.settings, [...BACKEND, "precision"]), model, adapter };
  const policy = await openFrozenPolicy({ ...context, settings });
  const environment = ({ prompt, stop }: Request) => ({
    stop,
    start: () => prompt,
    step: () => ({ done: true as const }),
  });

  let last: Promise<unknown> = Promise.resolve();
  let gathering: { tasks: Request[]; replies: Promise<{ answer: string }[]> } | undefined;
  // The fingerprint leaves out the adapter, which is known by what it makes of a probe.
  const tokens = policy.tokenizer.encodePrompt("Who is it?");
  const [probe] = await policy.score({ sequences: [{ tokens, mask: tokens.map((_, i) => Math.min(i, 1)) }] });
  return {
    identity: [await policy.fingerprint(), probe?.map((logprob) => logprob.toFixed(2))],
    async reply(prompt, { stop } = {}) {
      if (!gathering) {
        const tasks: Request[] = [];
        const replies = last.then(async () => {
          await setImmediate();
          gathering = undefined;
          return evaluate({ policy, tasks, environment, maxTokens, signal: context.signal });
        });
        last = replies.catch(() => {});
        gathering = { tasks, replies };
      }
      const { tasks, replies } = gathering;
      const place = tasks.push({ prompt, stop }) - 1;
      return (await replies)[place]?.answer as string;
    },
    dispose: () => policy.dispose(),
  };
}
