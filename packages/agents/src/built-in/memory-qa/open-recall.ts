import { inCache, type OptionValues, option, pick, rememberIn } from "@proj/core";
import type { Turn } from "@proj/datasets";
import {
  type AnswerAgentOptions,
  type Recall,
  type RecallMore,
  recallFrom,
  recallOptions,
} from "@proj/memory-qa";
import type { Context } from "../../context/context.js";
import type { Workload } from "../../definition/workload.js";
import { openEncoder } from "../../models/open-encoder.js";
import { startBackend } from "../../models/open-policy.js";
import { openReranker } from "../../models/open-reranker.js";
import {
  checkQueryAdapter,
  KINDS,
  kindOfSearch,
  retrievalOptions,
} from "../../retrieval/retrieval-options.js";
import { ByQuestion } from "../chats/by-question.js";
import type { Chats, ChatTask } from "../chats/read-chats.js";

export const memorySearchOptions = {
  ...recallOptions,
  checkSpeaker: recallOptions.checkSpeaker.describe(
    "where it may abstain and has a reranker, decline a question about one of two people that fits the other",
  ),
  secondQuery: option.switch
    .default(false)
    .describe("before it answers, the model writes a query of its own, which adds memories"),
  retriever: option
    .choice(...KINDS)
    .optional()
    .describe("bm25, dense or hybrid; by default hybrid with an encoder, or else bm25"),
  encoder: retrievalOptions.encoder,
  queryAdapter: retrievalOptions.queryAdapter,
  reranker: option.path
    .default("none")
    .describe('a cross-encoder that orders the best memories again, or "none"'),
};

type Searches = Pick<AnswerAgentOptions, "recall" | "recallMore">;

export interface OpenRecall
  extends Required<Pick<Workload<ChatTask>, "prepare" | "settled" | "dependsOn" | "close">> {
  /** Knows only the questions that were prepared. */
  prepared: Searches;
  /** Searches one history as it is asked, and keeps nothing on disk. */
  over(id: string, turns: Turn[]): Searches & { append(added: Turn[]): void };
}

export async function openRecall(
  options: OptionValues<typeof memorySearchOptions> & { abstain: boolean },
  chats: Chats,
  context: Context,
): Promise<OpenRecall> {
  const { progress, signal } = context;
  const { queryAdapter, maxAssistantWords, secondQuery, reranker: model } = options;
  const kind = kindOfSearch(options);
  checkQueryAdapter(options);
  await startBackend(context);
  const encoder = kind === "bm25" ? undefined : await openEncoder(context, options.encoder, { queryAdapter });
  const reranker = await openReranker(context, model);
  const searching = {
    ...pick(options, [
      "memories",
      "listMemories",
      "secondMemories",
      "neighbours",
      "favourNamed",
      "resolveDates",
      "maxAssistantWords",
    ]),
    checkSpeaker: options.checkSpeaker && options.abstain && reranker !== undefined,
    kind,
    encoder,
    reranker,
  };
  const remember = encoder || reranker ? rememberIn(inCache("recall")) : undefined;
  const found = new ByQuestion<Awaited<ReturnType<Recall>>>();
  const secondSearches = new Map<string, RecallMore>();
  const recallMore: RecallMore = (question, search) =>
    (secondSearches.get(question.conversationId) as RecallMore)(question, search);

  return {
    prepared: {
      recall: async (question) => found.get(question) as Awaited<ReturnType<Recall>>,
      ...(secondQuery && { recallMore }),
    },
    over(id, turns) {
      const recall = recallFrom({ conversations: [{ id, turns }], ...searching });
      return {
        recall,
        ...(secondQuery && { recallMore: recall.more }),
        append: (added) => recall.append(id, added),
      };
    },
    settled: { retriever: kind, encoder: encoder?.name },
    dependsOn: {
      "encoder or reranker": [encoder?.fingerprint, reranker?.fingerprint],
      ...(queryAdapter && { "query adapter": encoder?.adapterFingerprint }),
    },

    /**
     * Searches before the policy is run, a history at a time, so that only one is ever in memory. A second query cannot
     * be known in advance, so for that the histories stay.
     */
    async prepare(tasks) {
      const waiting = tasks.filter((task) => !found.get(task));
      let [done, turns, removed] = [0, 0, 0];
      const onRemoved = ({ length }: Turn[]): void => {
        removed += length;
      };
      for await (const history of chats.historiesOf(waiting)) {
        turns += history.turns.length;
        const recall = recallFrom({ conversations: [history], ...searching, remember, onRemoved });
        for (const question of history.questions) {
          progress("Searching memories", done++, waiting.length);
          found.set(question, await recall(question, { signal }));
        }
        if (!secondQuery) continue;
        // This embeds the history now, where an episode might run out of time while it waited.
        await recall.more({ conversationId: history.id, question: "" }, { query: "", shown: [], signal });
        secondSearches.set(history.id, recall.more);
      }
      progress("Searching memories", done, done);
      if (maxAssistantWords !== undefined && turns > 0)
        context.note(
          `The filter removed ${removed} of ${turns} turns: the assistant's of over ${maxAssistantWords} words.`,
        );
    },

    close() {
      encoder?.dispose();
      reranker?.dispose();
    },
  };
}
