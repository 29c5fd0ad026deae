import type { Conversation } from "@proj/datasets";
import { answerAgent, indexMemories } from "@proj/memory-qa";
import type { Context } from "../command.js";
import { chosenReward } from "../memory/chosen-reward.js";
import { type ChatTask, openChats } from "../memory/open-chats.js";
import type { Workload } from "../pipelines/pipeline.js";
import { openEncoder } from "../search/open-encoder.js";
import { evidenceScores } from "./evidence-scores.js";
import { armSeams, learningEncoder, learningRetriever } from "./learning-retriever.js";

/** The memory agent, over a retriever that can learn. So no search can be made ahead, and the histories stay in memory. */
export async function memoryWorkload(context: Context, purpose?: "ask"): Promise<Workload<ChatTask>> {
  const { settings, terminal } = context;
  const { topK: memories, resolveDates = false, maxAssistantWords } = settings;
  const reward = chosenReward(settings);
  const chats = await openChats(context, () => [], purpose);
  const { form, abstain = chats.mayLackAnswers } = settings;
  const encoder = await openEncoder(context, settings.encoder, learningEncoder(settings));
  const histories = new Map<string, Conversation>();
  const { index, recallBy, isEvidence } = indexMemories({
    conversation: (id) => histories.get(id),
    encoder,
    resolveDates,
    maxAssistantWords,
  });
  const retriever = learningRetriever(settings, { encoder: encoder.model, index });
  const agent = answerAgent({ recall: recallBy({ retriever, memories }), form, reward, abstain });
  const corpusOf = ({ conversationId }: ChatTask): string => conversationId;
  const { seams, dispose } = armSeams<ChatTask>(settings, {
    retriever,
    reading: agent.reading,
    corpusOf,
    isEvidence,
  });
  const shaping = { memories, resolveDates, maxAssistantWords, form, reward, abstain };

  return {
    ...chats,
    async prepare(tasks) {
      const waiting = tasks.filter((task) => !histories.has(corpusOf(task)));
      const total = new Set(waiting.map(corpusOf)).size;
      let done = 0;
      for await (const history of chats.historiesOf(waiting)) {
        terminal.progress("Embedding conversations", done++, total);
        histories.set(history.id, history);
        await retriever.search({ query: "", corpus: history.id, topK: 0, signal: context.signal });
      }
      if (total > 0) terminal.progress("Embedding conversations", total, total);
    },
    environment: agent.environment,
    teach: agent.teach,
    seams,
    async score(task, { answer }) {
      const scores = await agent.score(task, answer);
      const { em = 0, evidenceRecall } = scores;
      const known =
        evidenceRecall === undefined ? {} : { inTopK: evidenceRecall > 0, found: evidenceRecall === 1 };
      const retrieved = evidenceScores(em, { ...known, multiHop: task.type.startsWith("multi-") });
      return { type: task.type, scores: { ...scores, ...retrieved } };
    },
    dependsOn: {
      conversations: chats.digests,
      "memory settings": { ...shaping, encoder: encoder.fingerprint, adapter: encoder.adapterFingerprint },
    },
    async close() {
      dispose();
      encoder.dispose();
    },
  };
}
