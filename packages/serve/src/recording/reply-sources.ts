import type { Random } from "@proj/core";
import type { Policy, Sample, SampleRequest } from "@proj/models";
import type { ChatRequest, Reply, ReplyContext } from "../chat-model.js";
import { sampleReply } from "../policy/sample-reply.js";
import { dictatedSample } from "./dictation.js";

interface CallContext extends ReplyContext {
  /** Follows from the request's content, and from how many identical ones the episode has made. */
  id: string;
  /** The ids that lead up to the reply. */
  context: number[];
}

/** Produces the reply to a recorded call, with the sample that holds the reply's token ids. */
export type ReplySource = (
  request: ChatRequest,
  call: CallContext,
) => Promise<{ reply: Reply; sample: Sample }>;

/** A step's constrained replies should decode as one batch, which is worth the memory of more matchers than a server has. */
const MOST_CONSTRAINED = 64;

/** The policy's own replies. The context that `@proj/grpo` gives a driver fits as it is. */
export function sampledReplies(source: {
  policy: Policy;
  sample(request: SampleRequest): Promise<Sample>;
  randomFor(key: string): Random;
}): ReplySource {
  const { policy } = source;
  return async (request, { id, ...call }) => {
    let sample: Sample | undefined;
    const reply = await sampleReply(request, {
      ...call,
      policy,
      maxTokens: request.maxTokens ?? policy.config.contextLength,
      random: source.randomFor(id),
      mostConstrained: MOST_CONSTRAINED,
      async sample(asked) {
        sample = await source.sample(asked);
        return sample;
      },
    });
    return { reply, sample: sample as Sample };
  };
}

/** Another model's replies, with the ids that `policy` would have written them in. */
export function relayedReplies(
  { tokenizer }: Policy,
  ask: (request: ChatRequest, call: CallContext) => Promise<Omit<Reply, "usage">>,
): ReplySource {
  return async (request, call) => {
    const reply = await ask(request, call);
    const sample = dictatedSample(tokenizer, reply);
    call.onDelta?.({ content: reply.content });
    const usage = {
      promptTokens: call.context.length,
      cachedTokens: 0,
      completionTokens: sample.tokens.length,
    };
    return {
      reply: { ...reply, usage },
      sample: reply.finishReason === "length" ? { ...sample, stopReason: "length" } : sample,
    };
  };
}
