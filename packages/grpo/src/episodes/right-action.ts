/**
 * A group that never samples the right action cannot learn it, and rewards of other turns may meanwhile pull the policy
 * away from it. Where the environment knows that action, some members write it, as in LUFFY (arXiv 2504.14945).
 */
import type { Sample, SampleRequest, Sampler, Tokenizer } from "@proj/models";
import { encodeAction } from "./demonstration.js";

interface Scoring {
  sampler: Sampler;
  tokenizer: Tokenizer;
  contextLength: number;
}

/** The right action, as if the request had sampled it, unless it would not have fitted. */
export async function asSampled(
  right: string | { opening: string },
  request: SampleRequest,
  { sampler, tokenizer, contextLength }: Scoring,
): Promise<Sample | undefined> {
  const { context, maxTokens, stop, temperature, signal } = request;
  const room = Math.min(maxTokens, contextLength - context.length);
  const score = (tokens: number[]) => sampler.score({ context, tokens, temperature, signal });
  if (typeof right === "string") {
    const { tokens, closed } = encodeAction(right, tokenizer, stop);
    if (tokens.length > room) return undefined;
    return {
      tokens,
      logprobs: await score(tokens),
      entropies: [],
      text: right,
      stopReason: closed ? "end" : "stop",
    };
  }
  const opening = tokenizer.encode(right.opening);
  if (opening.length >= room) return undefined;
  const [logprobs, rest] = await Promise.all([
    score(opening),
    sampler.sample({ ...request, context: [...context, ...opening], maxTokens: maxTokens - opening.length }),
  ]);
  return {
    ...rest,
    tokens: [...opening, ...rest.tokens],
    logprobs: [...logprobs, ...rest.logprobs],
    text: right.opening + rest.text,
  };
}
