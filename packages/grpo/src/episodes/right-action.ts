/**
 * A group that never samples the right action cannot learn it, and rewards of other turns may meanwhile pull the policy
 * away from it. Where the environment knows that action, some members write it, as in LUFFY (arXiv 2504.14945).
 */
import type { Sample, SampleRequest, Sampler, Tokenizer } from "@proj/models";
import { encodeAction } from "./demonstration.js";

/** `text`, as if the request had sampled it, unless it would not have fitted. */
export async function asSampled(
  text: string,
  { context, maxTokens, stop, temperature, signal }: SampleRequest,
  { sampler, tokenizer, contextLength }: { sampler: Sampler; tokenizer: Tokenizer; contextLength: number },
): Promise<Sample | undefined> {
  const { tokens, closed } = encodeAction(text, tokenizer, stop);
  if (tokens.length > Math.min(maxTokens, contextLength - context.length)) return undefined;
  const logprobs = await sampler.score({ context, tokens, temperature, signal });
  return { tokens, logprobs, entropies: [], text, stopReason: closed ? "end" : "stop" };
}
