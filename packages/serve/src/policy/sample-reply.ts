import { pick } from "@proj/core";
import type { Policy, Sample, SampleRequest } from "@proj/models";
import type { ChatRequest, Reply, ReplyContext } from "../chat-model.js";
import { replyGrammar } from "../constraints/reply-grammar.js";
import { withConstraint } from "../constraints/with-constraint.js";
import { ReplyWriter } from "./reply-writer.js";

export interface ReplySampling extends ReplyContext, Pick<SampleRequest, "context" | "maxTokens" | "random"> {
  policy: Policy;
  sample(request: SampleRequest): Promise<Sample>;
  /** How many constrained replies of the policy may run at once. */
  mostConstrained?: number;
}

/** Samples the reply to a request whose prompt is `context`. */
export async function sampleReply(request: ChatRequest, sampling: ReplySampling): Promise<Reply> {
  const { policy, context, signal, onDelta, mostConstrained } = sampling;
  const { tokenizer } = policy;
  const writer = new ReplyWriter(tokenizer, request);
  let cachedTokens = 0;
  const asked: SampleRequest = {
    ...pick(request, ["temperature", "topP", "penalties", "bias", "stop"]),
    ...pick(sampling, ["context", "maxTokens", "random", "signal"]),
    alternatives: request.logprobs,
    onStart(cached) {
      cachedTokens = cached;
    },
    onToken(token) {
      const delta = writer.push(token);
      onDelta?.(delta);
    },
  };
  const grammar = replyGrammar(request, tokenizer.toolForm);
  const sample = await (grammar === undefined
    ? sampling.sample(asked)
    : withConstraint({ policy, grammar, signal, mostConstrained }, (constraint) =>
        sampling.sample({ ...asked, constraint }),
      ));
  const { reply, last } = writer.finish(sample);
  onDelta?.(last);
  return {
    ...reply,
    usage: { promptTokens: context.length, cachedTokens, completionTokens: sample.tokens.length },
  };
}
