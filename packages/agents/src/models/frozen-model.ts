import { existsSync } from "node:fs";
import { join } from "node:path";
import { episodePlayer } from "@proj/grpo";
import type { Message, Prompt } from "@proj/models";
import { policyModel } from "@proj/serve";
import type { Context } from "../context/context.js";
import { readRun, weightsOf } from "../runs/stored-run.js";
import { type ModelOptions, openFrozenPolicy } from "./open-policy.js";

export interface FrozenModel {
  /** Plain data that changes when the replies could. */
  identity: unknown;
  reply(prompt: Prompt, options?: { stop?: string[]; signal?: AbortSignal }): Promise<string>;
  /** A reply that follows a JSON schema. */
  json(messages: Message[], schema: Record<string, unknown>, signal?: AbortSignal): Promise<string>;
  close(): Promise<void>;
}

/** A model or a run's, which answers greedily. Requests that overlap decode as one batch. */
export async function openFrozenModel(
  {
    model,
    weights,
    precision,
    maxTokens,
  }: Pick<ModelOptions, "model" | "weights" | "precision"> & { maxTokens: number },
  context: Context,
): Promise<FrozenModel> {
  const trained = existsSync(join(model, "checkpoints")) && weightsOf(await readRun(model));
  const policy = await openFrozenPolicy({ model, weights, ...trained, precision }, context);
  // The fingerprint leaves out the adapter and the weights' format, so the log-probabilities of a fixed prompt stand in
  // for them.
  const tokens = policy.tokenizer.encodePrompt("Who is it?");
  const [probe] = await policy.score({ sequences: [{ tokens, mask: tokens.map((_, i) => Math.min(i, 1)) }] });
  const player = episodePlayer({ policy });
  const chat = policyModel({ policy });
  return {
    identity: [await policy.fingerprint(), probe?.map((logprob) => logprob.toFixed(2))],
    async reply(prompt, { stop, signal } = {}) {
      const environment = () => ({ stop, start: () => prompt, step: () => ({ done: true as const }) });
      return (await player.play({ task: prompt, environment, maxTokens, signal })).answer;
    },
    async json(messages, schema, signal) {
      return (await chat.reply({ messages, schema, maxTokens, temperature: 0 }, { signal })).content;
    },
    close: () =>
      player
        .close()
        .then(chat.close)
        .finally(() => policy.dispose()),
  };
}
