import { randomUUID } from "node:crypto";
import { type OptionValues, option, parseOptions, randomStream } from "@proj/core";
import type { Policy } from "@proj/models";
import { z } from "zod";
import type { ChatModel } from "../chat-model.js";
import { encodeRequest } from "./encode-request.js";
import { sampleReply } from "./sample-reply.js";

export const policyModelOptions = {
  maxTokens: option.whole(1).default(1024).describe("the most tokens in a reply whose request sets no limit"),
  cacheMemory: option.size
    .default(1e9)
    .describe("the memory that keeps earlier prompts, so that they are not read again"),
};

export interface PolicyModelOptions extends Partial<OptionValues<typeof policyModelOptions>> {
  /** It stays the caller's. Close the model before disposing of it. */
  policy: Policy;
  /** By default the name that the policy was loaded by. */
  name?: string;
  aliases?: readonly string[];
}

/** On two cores, the 135M model reads this many tokens in about a tenth of a second. */
const PREFILL_TOKENS = 256;

/** A policy as a chat model. Replies that overlap in time decode as one batch, and each is what it would be alone. */
export function policyModel({
  policy,
  name = policy.describe().model,
  aliases,
  ...options
}: PolicyModelOptions): ChatModel {
  const { maxTokens, cacheMemory } = parseOptions(z.object(policyModelOptions), options);
  const sampler = policy.sampler({
    temperature: 1,
    cacheMemory,
    prefillTokens: PREFILL_TOKENS,
    drafts: true,
  });
  return {
    name,
    aliases,
    async reply(request, { choice = 0, ...context } = {}) {
      const { seed = randomUUID() } = request;
      return sampleReply(request, {
        ...context,
        policy,
        sample: (asked) => sampler.sample(asked),
        context: encodeRequest(policy, request),
        maxTokens: request.maxTokens ?? maxTokens,
        // The first choice draws as `generate` does with that seed.
        random: choice === 0 ? randomStream(seed) : randomStream(seed, choice),
      });
    },
    close: () => sampler.close(),
  };
}
