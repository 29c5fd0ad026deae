import { accuracyScorer, type QaQuestion, scorerOf } from "@proj/datasets";
import { isMultiHop } from "@proj/sapo";
import type { AgentContext } from "../../definition/agent-definition.js";
import type { Workload } from "../../definition/workload.js";
import { isMultiHopSet } from "../../evaluation/benchmark-sets.js";
import type { OpenRetriever } from "../../retrieval/open-retriever.js";
import { openPassages, searchingAgent } from "../search/open-search.js";
import type { Questions } from "../search/read-questions.js";
import type { SearchingOptions } from "../search/search-options.js";
import { evidenceScores } from "./evidence-scores.js";
import { armSeams, type LearningOptions, learningEncoder, learningRetriever } from "./learning-retriever.js";

/** The search agent, over a retriever that can learn. No question is left out for being hard to find: those are what it learns from. */
export async function searchWorkload(
  options: SearchingOptions & LearningOptions,
  questions: Questions,
  context: AgentContext,
): Promise<Workload<QaQuestion, unknown>> {
  const opened = await openPassages(options, questions, context, learningEncoder(options));
  const { index, encoder } = opened as Required<OpenRetriever>;
  const retriever = learningRetriever(options, {
    encoder: encoder.model,
    index: await index.vectors({ encoder }),
  });
  const { agent, workload } = searchingAgent(options, opened, retriever);
  const { seams, dispose } = armSeams<QaQuestion>(options, { retriever, reading: agent.reading });
  const accuracy = accuracyScorer(questions.tasks("all"));

  return {
    ...workload,
    seams,
    async score(task, episode) {
      const { question, type, evidence, anyEvidence } = task;
      const scores = { ...accuracy(task, episode.answer), ...agent.score(task, episode) };
      const { hits } = await retriever.search({
        query: question,
        topK: options.topK,
        signal: context.signal,
      });
      const { em = 0, evidenceRecall, answerSeen } = scores;
      const found =
        evidenceRecall === undefined ? answerSeen : anyEvidence ? evidenceRecall : Math.floor(evidenceRecall);
      const retrieved = evidenceScores(em, {
        inTopK: evidence.length > 0 ? hits.some(({ id }) => evidence.includes(id)) : undefined,
        found: found === undefined ? undefined : found > 0,
        multiHop: isMultiHopSet(type) || isMultiHop(task),
      });
      return { type, scorer: scorerOf(task), scores: { ...scores, ...retrieved } };
    },
    async close() {
      dispose();
      await opened.close();
    },
  };
}
