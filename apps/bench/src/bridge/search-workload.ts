import { accuracyScorer, type QaQuestion } from "@proj/datasets";
import type { Context } from "../command.js";
import type { Workload } from "../pipelines/pipeline.js";
import { openAgent } from "../search/open-agent.js";
import type { OpenRetriever } from "../search/open-retriever.js";
import { openSearch } from "../search/open-search.js";
import { isMultiHopSet } from "../terminal/sets-table.js";
import { evidenceScores } from "./evidence-scores.js";
import { armSeams, learningEncoder, learningRetriever } from "./learning-retriever.js";

/** The search agent, over a retriever that can learn. No question is left out for being hard to find: those are what it learns from. */
export async function searchWorkload(context: Context, purpose?: "ask"): Promise<Workload<QaQuestion>> {
  const { settings, signal } = context;
  const agentOver = await openAgent(settings);
  const { questions, opened } = await openSearch(context, purpose === "ask", learningEncoder(settings));
  const { index, encoder } = opened as Required<OpenRetriever>;
  const retriever = learningRetriever(settings, {
    encoder: encoder.model,
    index: await index.vectors({ encoder }),
  });
  const { agent, workload } = agentOver({ ...opened, retriever });
  const { seams, dispose } = armSeams<QaQuestion>(settings, { retriever, reading: agent.reading });
  const accuracy = accuracyScorer(questions.tasks("all"));

  return {
    ...questions,
    ...workload,
    seams,
    async score(task, episode) {
      const { question, type, evidence, anyEvidence } = task;
      const scores = { ...accuracy(task, episode.answer), ...agent.score(task, episode) };
      const { hits } = await retriever.search({ query: question, topK: agent.settings.topK, signal });
      const share = evidence.filter((id) => hits.some((hit) => hit.id === id)).length / evidence.length;
      // One-shot RAG is shown just those hits.
      if (evidence.length > 0) scores.evidenceRecall ??= share;
      const { em = 0, evidenceRecall, answerSeen } = scores;
      const found =
        evidenceRecall === undefined ? answerSeen : anyEvidence ? evidenceRecall : Math.floor(evidenceRecall);
      const retrieved = evidenceScores(em, {
        inTopK: evidence.length > 0 ? share > 0 : undefined,
        found: found === undefined ? undefined : found > 0,
        multiHop: isMultiHopSet(type) || (evidence.length > 1 && !anyEvidence),
      });
      return { type, scores: { ...scores, ...retrieved } };
    },
    async close() {
      dispose();
      await opened.close();
    },
  };
}
