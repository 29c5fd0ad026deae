import { randomStream } from "@proj/core";
import type { Policy } from "./policy.js";
import type { Sample } from "./sampling/sample-request.js";
import type { Prompt } from "./tokenizer/prompt.js";

export interface GenerateOptions {
  policy: Policy;
  prompt: Prompt;
  /** `false` continues a string as it stands, without the chat template. */
  chat?: boolean;
  /** 64 by default. */
  maxTokens?: number;
  /** 0, which is greedy, by default. */
  temperature?: number;
  stop?: readonly string[];
  seed?: number;
  signal?: AbortSignal;
}

/** One reply to one prompt. */
export async function generate(options: GenerateOptions): Promise<Sample & { promptTokens: number[] }> {
  const { policy, prompt, chat = true, maxTokens = 64, temperature = 0, stop, seed = 0, signal } = options;
  const { tokenizer } = policy;
  const context =
    !chat && typeof prompt === "string" ? tokenizer.encodeText(prompt) : tokenizer.encodePrompt(prompt);
  const sampler = policy.sampler({ temperature, signal, drafts: true });
  try {
    return {
      promptTokens: context,
      ...(await sampler.sample({ context, maxTokens, stop, random: randomStream(seed) })),
    };
  } finally {
    await sampler.close();
  }
}
