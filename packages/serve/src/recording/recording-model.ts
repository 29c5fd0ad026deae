import { hashOf, pick } from "@proj/core";
import type { Policy } from "@proj/models";
import type { ChatModel, ChatRequest, Reply, ReplyContext } from "../chat-model.js";
import { checkFits, promptOf } from "../policy/encode-request.js";
import { ApiError } from "../protocol/api-error.js";
import { CallLog, comparableMessage } from "./call-log.js";
import { type RecordedCall, type Recording, recordingOf } from "./recording.js";
import type { ReplySource } from "./reply-sources.js";

export interface RecordingModel extends ChatModel {
  /** Ends the calls that are still running, which are not recorded, and refuses later ones. */
  close(): Promise<void>;
  recording(): Recording;
}

export const episodeIsOver = (): ApiError =>
  new ApiError(
    410,
    "This episode is over. Call the model only at the baseURL of a `run` that has not returned.",
  );

/** A call from its arrival on. It no longer counts once it has failed, or its client has hung up. */
interface Attempt {
  id: string;
  signal?: AbortSignal;
  call?: RecordedCall;
}

function contentHash(request: ChatRequest): string {
  const asked = pick(request, ["tools", "mustCall", "singleCall", "schema", "maxTokens", "stop"]);
  return hashOf([request.messages.map(comparableMessage), asked]);
}

/** The model of one episode. It answers to any name, and keeps the ids of each reply that it delivers. */
export function recordingModel(options: {
  policy: Policy;
  source: ReplySource;
  maxCalls: number;
}): RecordingModel {
  const { policy, source, maxCalls } = options;
  const log = new CallLog(policy.tokenizer);
  const attempts = new Set<Attempt>();
  const running = new Set<Promise<Reply>>();
  const ending = new AbortController();
  let refusal: "turns" | "context" | undefined;
  const counted = (): Attempt[] => [...attempts].filter(({ signal }) => !signal?.aborted);

  /** A retry takes the id of the call that it replaces, and so gets the reply that was lost. */
  function begin(request: ChatRequest, signal?: AbortSignal): Attempt {
    ending.signal.throwIfAborted();
    const taken = new Set(counted().map(({ id }) => id));
    if (taken.size >= maxCalls) {
      refusal = "turns";
      throw new ApiError(
        400,
        `This episode has made its ${maxCalls} calls. If it needs more, raise \`maxTurns\`.`,
      );
    }
    const content = contentHash(request);
    let repeats = 0;
    while (taken.has(`${content} ${repeats}`)) repeats++;
    const attempt = { id: `${content} ${repeats}`, signal };
    attempts.add(attempt);
    return attempt;
  }

  async function answer(request: ChatRequest, attempt: Attempt, context: ReplyContext): Promise<Reply> {
    const { id } = attempt;
    const opened = log.open(promptOf(policy, request));
    checkFits(policy, opened.context);
    const signal = AbortSignal.any([ending.signal, ...(context.signal ? [context.signal] : [])]);
    const given = await source(request, { ...context, id, context: opened.context, signal });
    signal.throwIfAborted();
    // The agent's code sees these ids, so they must be the same in every run.
    const toolCalls = given.reply.toolCalls.map((call, place) => ({
      ...call,
      id: call.id ?? `call_${hashOf([id, place]).slice(0, 24)}`,
    }));
    attempt.call = { ...opened, id, request, reply: { ...given.reply, toolCalls }, sample: given.sample };
    log.add(attempt.call);
    return attempt.call.reply;
  }

  return {
    name: policy.describe().model,
    takesAnyName: true,
    async reply(request, context = {}) {
      const attempt = begin(request, context.signal);
      const replying = answer(request, attempt, context);
      running.add(replying);
      try {
        return await replying;
      } catch (error) {
        attempts.delete(attempt);
        if (error instanceof ApiError && error.details.code === "context_length_exceeded")
          refusal = "context";
        throw error;
      } finally {
        running.delete(replying);
      }
    },
    async close() {
      ending.abort(episodeIsOver());
      await Promise.allSettled(running);
    },
    recording: () =>
      recordingOf(
        counted().flatMap(({ call }) => call ?? []),
        policy.tokenizer.toolForm,
        refusal,
      ),
  };
}
