import type { QaQuestion } from "@proj/datasets";
import type { Episode, EpisodeContext } from "@proj/grpo";
import { defineAgent } from "../../definition/agent-definition.js";
import { searchFollowingUp } from "../../definition/follow-up.js";
import { type DocsInfo, docsEnvironment, type Found } from "./docs-environment.js";
import { docsOptions, writingOptions } from "./docs-options.js";
import { isUnanswerable, rightQuote } from "./judge-reply.js";
import { openFinder } from "./open-finder.js";
import { prepareRun } from "./prepare-run.js";
import { readDocsTasks } from "./read-tasks.js";

/** An episode whose prompt did not fit the model has no turn. */
function infoOf({ turns }: Pick<Episode, "turns">): DocsInfo {
  return (turns[0]?.info as DocsInfo | undefined) ?? { sources: [], scores: { right: 0 } };
}

/** Answers from a folder of documents, with a sentence of theirs and its source, or says that they do not. */
export const docs = defineAgent({
  name: "docs",
  headline: "right",
  compared: ["rightSource", "rightlyDeclined", "wronglyDeclined"],
  citesSources: true,
  options: docsOptions,
  trainingOptions: writingOptions,
  defaults: {
    // At 135M, the model chooses worse than if it always took the first sentence.
    model: "HuggingFaceTB/SmolLM2-360M-Instruct",
    warmStart: 400,
    warmStartBatchSize: 4,
    warmStartLearningRate: 1e-3,
    steps: 40,
    groupsPerStep: 8,
    groupSize: 8,
    // Unguided, the model soon takes the first sentence every time, and its groups have nothing left to compare.
    branchFrom: 1,
    guidedShare: 0.5,
    scaleRewards: "batch",
    learningRate: 2e-4,
    maxTokens: 64,
    evalEvery: 20,
    validationLimit: 150,
  },
  // In int8 it trains and answers faster, which a 360M model on a small processor needs.
  implied: ({ model, allWeights }) =>
    model === "tiny:search"
      ? { retriever: "bm25" as const, checker: "none" }
      : { weights: allWeights ? ("stored" as const) : ("int8" as const) },
  tiny: "search",
  prepareRun,
  readTasks: readDocsTasks,

  async open(options, tasks, context) {
    const finder = await openFinder(options, context);
    const found = new WeakMap<QaQuestion, Promise<Found>>();
    async function search(task: QaQuestion): Promise<Found> {
      const all = await finder.find(task.question, context.signal);
      const quotes = all.filter(({ source }) => !tasks.hides(task, source.id)).slice(0, options.topK);
      return { quotes, absent: await finder.absentWords(task.question) };
    }
    function findFor(task: QaQuestion): Promise<Found> {
      if (!found.has(task)) found.set(task, search(task));
      return found.get(task) as Promise<Found>;
    }
    const environment = async (task: QaQuestion, episode: EpisodeContext) =>
      docsEnvironment(task, await findFor(task), options, episode);
    // Taught to decline whenever the search has missed, a small model declines half of what users ask.
    const teaches = async (task: QaQuestion): Promise<boolean> =>
      isUnanswerable(task) || rightQuote(task, (await findFor(task)).quotes) !== undefined;

    return {
      environment,
      maxTurns: 1,
      teach: async (task, episode) =>
        (await teaches(task)) ? (await environment(task, episode)).lesson() : undefined,
      promising: teaches,
      score: (task, episode) => ({ type: task.type, scores: infoOf(episode).scores }),
      logged: ["right"],
      async pose(asked) {
        const { question } = asked;
        const find = async (query: string, signal?: AbortSignal) =>
          (await finder.find(query, signal)).map((quote) => ({
            ...quote,
            id: `${quote.source.id} ${quote.text}`,
          }));
        return {
          async environment(episode) {
            const quotes = await searchFollowingUp(asked, question, (query) => find(query, episode.signal));
            const absent = await finder.absentWords(question);
            return docsEnvironment(
              { question, answers: [], evidence: [] },
              { quotes, absent },
              options,
              episode,
            );
          },
          sources: (episode) => infoOf(episode).sources,
        };
      },
      settled: { encoder: finder.encoderName },
      dependsOn: { "corpus or retriever": finder.identity },
      close: finder.close,
    };
  },
});
