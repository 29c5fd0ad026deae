import { type OptionValues, pick } from "@proj/core";
import { scorerOf, type Turn } from "@proj/datasets";
import { answerAgent, answerOptions, indexMemories, recallOptions } from "@proj/memory-qa";
import type { Context } from "../../context/context.js";
import type { Workload } from "../../definition/workload.js";
import { openEncoder } from "../../models/open-encoder.js";
import {
  abstainOptions,
  answerRewardOf,
  type ChatRequest,
  chatOptions,
  type chatRewardOptions,
} from "../chats/chat-options.js";
import { liveHistories, poseToAnswerAgent } from "../chats/live-histories.js";
import type { Chats, ChatTask } from "../chats/read-chats.js";
import { evidenceScores } from "./evidence-scores.js";
import { armSeams, type LearningOptions, learningEncoder, learningRetriever } from "./learning-retriever.js";

const { corpus: _, ...chatFiles } = chatOptions;

/** What BRIDGE takes only with conversations. */
export const conversationOptions = {
  ...chatFiles,
  ...pick(recallOptions, ["resolveDates", "maxAssistantWords"]),
  ...abstainOptions,
  form: answerOptions.form,
  answerPrompts: answerOptions.prompts,
};

type MemoryOptions = LearningOptions &
  OptionValues<typeof conversationOptions & typeof chatRewardOptions> & { encoder?: string };

/**
 * The memory agent, over a retriever that can learn. Results change as it learns, so searches cannot be made in
 * advance, and the histories stay in memory.
 */
export async function memoryWorkload(
  options: MemoryOptions,
  chats: Chats,
  context: Context,
): Promise<Workload<ChatTask, ChatRequest>> {
  const { topK: memories, form, answerPrompts: prompts, abstain = chats.mayLackAnswers } = options;
  const encoder = await openEncoder(context, options.encoder, learningEncoder(options));
  const histories = new Map<string, { turns: Turn[] }>();
  const { index, append, drop, recallBy, isEvidence } = indexMemories({
    ...pick(options, ["resolveDates", "maxAssistantWords"]),
    conversation: (id) => histories.get(id),
    encoder,
  });
  const retriever = learningRetriever(options, { encoder: encoder.model, index });
  const answering = {
    recall: recallBy({ retriever, memories }),
    form,
    prompts,
    abstain,
    reward: answerRewardOf(options),
  };
  const { environment, teach, reading, score } = answerAgent(answering);
  const corpusOf = ({ conversationId }: ChatTask): string => conversationId;
  const { seams, dispose } = armSeams<ChatTask>(options, { retriever, reading, corpusOf, isEvidence });
  const { find, histories: live } = liveHistories(chats, (id, turns) => {
    histories.set(id, { turns });
    return {
      append: (added) => append(id, added),
      close() {
        histories.delete(id);
        drop(id);
      },
    };
  });

  return {
    async prepare(tasks) {
      const waiting = tasks.filter((task) => !histories.has(corpusOf(task)));
      const total = new Set(waiting.map(corpusOf)).size;
      let done = 0;
      for await (const history of chats.historiesOf(waiting)) {
        context.progress("Embedding conversations", done++, total);
        histories.set(history.id, history);
        await retriever.search({ query: "", corpus: history.id, topK: 0, signal: context.signal });
      }
      context.progress("Embedding conversations", total, total);
    },
    environment,
    teach,
    seams,
    async score(task, { answer }) {
      const scores = await score(task, answer);
      const { em = 0, evidenceRecall } = scores;
      const known =
        evidenceRecall === undefined ? {} : { inTopK: evidenceRecall > 0, found: evidenceRecall === 1 };
      const retrieved = evidenceScores(em, { ...known, multiHop: task.type.startsWith("multi-") });
      return { type: task.type, scorer: scorerOf(task), scores: { ...scores, ...retrieved } };
    },
    pose: async (request) => poseToAnswerAgent((await find(request)).task, request.earlier, answering),
    histories: live,
    settled: { abstain, encoder: encoder.name },
    corpusFingerprint: chats.digests[0],
    dependsOn: { conversations: chats.digests, encoder: [encoder.fingerprint, encoder.adapterFingerprint] },
    close() {
      dispose();
      encoder.dispose();
    },
  };
}
