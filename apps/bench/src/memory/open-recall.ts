import type { Turn } from "@proj/datasets";
import { type Recall, recallFrom } from "@proj/memory-qa";
import { loadReranker } from "@proj/models";
import type { Context } from "../command.js";
import { InputError } from "../input-error.js";
import { downloadBar, startBackend } from "../open-policy.js";
import { inCache, rememberIn } from "../remember.js";
import { openEncoder } from "../search/open-encoder.js";
import { KINDS } from "../search/open-retriever.js";
import { pick } from "../settings/settings.js";
import { ByQuestion } from "./by-question.js";
import type { Chats, ChatTask } from "./open-chats.js";

export interface OpenRecall {
  /** Knows only the questions that were prepared. */
  recall: Recall;
  prepare(tasks: ChatTask[]): Promise<void>;
  /** Plain data that changes when the memories could. */
  identity: unknown;
  close(): Promise<void>;
}

async function openReranker(context: Context): Promise<Awaited<ReturnType<typeof loadReranker>> | undefined> {
  const {
    settings: { reranker: model },
    terminal,
    signal,
  } = context;
  if (model === undefined || model === "none") return undefined;
  await startBackend(context);
  return loadReranker({ model, onProgress: downloadBar(terminal), signal });
}

/** Searches before the policy is run, a history at a time, so that only one is ever in memory. */
export async function openRecall(context: Context, chats: Chats): Promise<OpenRecall> {
  const { settings, terminal, signal } = context;
  const { retriever = settings.encoder ? "hybrid" : "bm25" } = settings;
  const kind = KINDS.find((known) => known === retriever);
  if (!kind)
    throw new InputError(
      `A server cannot search your memories. Choose --retriever from ${KINDS.join(", ")}.`,
    );
  const encoder = kind === "bm25" ? undefined : await openEncoder(context, settings.encoder);
  const reranker = await openReranker(context);
  const shaping = {
    ...pick(settings, ["memories", "neighbours", "resolveDates", "maxAssistantWords"]),
    kind,
  };
  const remember = encoder || reranker ? rememberIn(inCache("recall")) : undefined;
  const found = new ByQuestion<Awaited<ReturnType<Recall>>>();

  return {
    recall: async (question) => found.get(question) as Awaited<ReturnType<Recall>>,
    identity: { ...shaping, encoder: encoder?.fingerprint, reranker: reranker?.fingerprint },

    async prepare(tasks) {
      const waiting = tasks.filter((task) => !found.get(task));
      let [done, turns, removed] = [0, 0, 0];
      const onRemoved = ({ length }: Turn[]): void => {
        removed += length;
      };
      for await (const history of chats.historiesOf(waiting)) {
        turns += history.turns.length;
        const recall = recallFrom({
          conversations: [history],
          ...shaping,
          encoder,
          reranker,
          remember,
          onRemoved,
        });
        for (const question of history.questions) {
          if (remember || waiting.length > 1) terminal.progress("Searching memories", done++, waiting.length);
          found.set(question, await recall(question, { signal }));
        }
      }
      if (done > 0) terminal.progress("Searching memories", done, done);
      if (settings.maxAssistantWords !== undefined && turns > 0) {
        terminal.note(
          `The filter removed ${removed} of ${turns} turns: the assistant's of over ${settings.maxAssistantWords} words.`,
        );
      }
    },

    async close() {
      encoder?.dispose();
      reranker?.dispose();
    },
  };
}
