import type { Question } from "@proj/datasets";
import type { Environment, EpisodeContext, Outcome } from "@proj/grpo";
import type { Passage } from "@proj/retrieval";
import { type Memory, memoryAsSource, type RecalledMemory, sourceOf } from "../bank/memory.js";
import { FORMS, REFUSAL } from "./answer-forms.js";
import type { answerReward } from "./answer-reward.js";
import type { AnswerSettings, QuerySettings } from "./memory-options.js";
import { type Recall, type RecallMore, searched } from "./searches.js";
import { evidenceIn, queryPrompt, readQuery, type SecondQueryInfo } from "./second-query.js";

export interface AnswerContext extends Partial<Pick<EpisodeContext, "random" | "signal" | "isTraining">> {
  /** Gets the lines of the memories that each search adds. */
  onShown?(memories: Passage[]): void;
}

interface Answering {
  recall: Recall;
  recallMore?: RecallMore;
  settings: AnswerSettings & QuerySettings;
  scorer: ReturnType<typeof answerReward>;
}

/** With no memory in view, any answer would be made up. */
export function mustDecline(memories: readonly Memory[], { abstain }: AnswerSettings): boolean {
  return abstain && memories.length === 0;
}

/** A second query, if there is a search for one, and then the answer. */
export function answerEnvironment(
  question: Question,
  { recall, recallMore, settings, scorer }: Answering,
  { random, signal, onShown, isTraining }: AnswerContext = {},
): Environment {
  const form = FORMS[settings.form];
  let kept: unknown;
  let shown: RecalledMemory[] = [];
  let pendingSearch: RecallMore | undefined;
  const onDraw = (draw: unknown): void => {
    kept = draw;
  };
  function show(memories: RecalledMemory[]): void {
    shown = [...shown, ...memories];
    onShown?.(memories.map(memoryAsSource));
  }

  async function searchAgain(search: RecallMore, query: string): Promise<Outcome> {
    const before = evidenceIn(shown, question);
    const added = await search(searched(question), { query, shown, signal });
    show(added);
    return {
      observation: { prompt: form.prompt(question, shown, settings) },
      // An episode that is cut short here must not have its query taken for its answer.
      answer: "",
      rewards: isTraining ? { evidence: evidenceIn(shown, question) - before } : {},
      info: { query, added: added.map(sourceOf) } satisfies SecondQueryInfo,
    };
  }

  return {
    stop: form.stop,
    async start() {
      show(await recall(searched(question), { random, onDraw, signal }));
      pendingSearch = mustDecline(shown, settings) ? undefined : recallMore;
      return pendingSearch ? queryPrompt(question, shown, settings) : form.prompt(question, shown, settings);
    },
    promptDraw: () => kept,
    async step({ text }) {
      const search = pendingSearch;
      pendingSearch = undefined;
      if (search) return searchAgain(search, readQuery(text));
      const { answer: written, format } = form.read(text);
      const answer = mustDecline(shown, settings) ? REFUSAL : written;
      const rewards = { [scorer.name]: await scorer.of({ question, answer }) };
      return { done: true, answer, rewards: format === undefined ? rewards : { ...rewards, format } };
    },
  };
}
