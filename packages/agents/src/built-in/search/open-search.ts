import { type Passage, pick } from "@proj/core";
import type { QaQuestion } from "@proj/datasets";
import type { LoadEncoderOptions } from "@proj/models";
import type { Hit, Retriever } from "@proj/retrieval";
import { type SearchAgent, searchAgent } from "@proj/sapo";
import type { Context } from "../../context/context.js";
import type { AgentContext } from "../../definition/agent-definition.js";
import { type FollowUp, searchFollowingUp } from "../../definition/follow-up.js";
import type { Workload } from "../../definition/workload.js";
import { namesPassages, type OpenRetriever, openRetriever } from "../../retrieval/open-retriever.js";
import type { Questions } from "./read-questions.js";
import type { SearchingOptions } from "./search-options.js";

const NOTHING: OpenRetriever = {
  retriever: { search: async () => ({ hits: [] }) },
  identity: null,
  close: async () => {},
};

/**
 * Gold ids that name the file's own paragraphs hold for another corpus only where it has the same ones, so a question
 * loses them, with a warning, where it does not.
 */
async function checkEvidence(
  questions: Questions,
  { index }: OpenRetriever,
  { warn }: Context,
): Promise<void> {
  const carries = questions.passages.length > 0;
  // A server cannot be asked for a passage, so ids that came without paragraphs are taken to be its own.
  if (!carries && !index) return;
  const { tasks } = questions;
  const absent = new Set(tasks("all").flatMap(({ evidence }) => evidence));
  for (const id of absent) if (await index?.get(id)) absent.delete(id);
  if (absent.size === 0) return;

  const lacks = ({ evidence }: QaQuestion): boolean => evidence.some((id) => absent.has(id));
  const outcome = carries
    ? "They get no evidenceRecall. To search the file's own paragraphs, give it as `corpus`, or build the index from it."
    : "They count as not found. Check that the corpus is the one that these ids belong to.";
  warn(
    `${tasks("all").filter(lacks).length} of the ${tasks("all").length} questions name gold passages that are not known to be among those searched, such as "${[...absent][0]}". ${outcome}`,
  );
  // Stored runs hold hashes of DPR's questions from when their contexts were not read, and so without `anyEvidence`.
  const bare = (task: QaQuestion): QaQuestion => ({
    ...task,
    evidence: [],
    ...(task.scoring?.scorer === "squad" && { anyEvidence: undefined }),
  });
  if (carries) questions.tasks = (split) => tasks(split).map((task) => (lacks(task) ? bare(task) : task));
}

/** Opens what the questions search. */
export async function openPassages(
  options: SearchingOptions,
  questions: Questions,
  context: AgentContext,
  loading?: Omit<LoadEncoderOptions, "model">,
): Promise<OpenRetriever> {
  const carried = questions.passages;
  if (options.searchMode === "closed-book" && carried.length === 0 && !namesPassages(options)) return NOTHING;
  const opened = await openRetriever(options, context, {
    carried,
    loading,
    follows: context.purpose === "ask",
  });
  if (namesPassages(options)) await checkEvidence(questions, opened, context);
  return opened;
}

function followingUp(retriever: Retriever, asked: FollowUp): Retriever {
  return {
    async search(options) {
      const search = async (query: string): Promise<Hit[]> =>
        (await retriever.search({ ...options, query })).hits;
      return { hits: await searchFollowingUp(asked, options.query, search) };
    },
  };
}

/** The search agent over some passages, and the parts of a workload that follow from it. */
export function searchingAgent(
  options: SearchingOptions,
  { index, encoder, kind, identity, close }: OpenRetriever,
  retriever: Retriever,
): { agent: SearchAgent; workload: Omit<Workload<QaQuestion, unknown>, "score"> } {
  const agentOver = (searched: Retriever): SearchAgent =>
    searchAgent({
      ...pick(options, [
        "layout",
        "think",
        "topK",
        "maxSearches",
        "observationTokens",
        "freshPassages",
        "repeatQuestion",
        "prompts",
        "reward",
        "queryVariety",
        "maxTokens",
      ]),
      searchReward: options.searchReward,
      mode: options.searchMode,
      retriever: searched,
      passage: index && ((id) => index.get(id)),
    });
  const agent = agentOver(retriever);
  return {
    agent,
    workload: {
      environment: agent.environment,
      maxTurns: agent.maxTurns,
      teach: agent.teach,
      async pose(asked) {
        const { environment } = asked.earlier.length > 0 ? agentOver(followingUp(retriever, asked)) : agent;
        const shown = new Map<string, Passage>();
        const onShown = (hits: Passage[]): void => {
          for (const { id, text } of hits) shown.set(id, { id, text });
        };
        return {
          environment: (context) =>
            environment({ question: asked.question, answers: [] }, { ...context, onShown }),
          sources: () => [...shown.values()],
        };
      },
      settled: { retriever: kind, encoder: encoder?.name },
      corpusFingerprint: index?.fingerprint,
      dependsOn: { "corpus or retriever": identity },
      close,
    },
  };
}
