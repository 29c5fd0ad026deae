import { parseOptions } from "@proj/core";
import { holdsAnswer, type Question, scoreChatAnswer, scoringOf } from "@proj/datasets";
import type { Environment, Episode } from "@proj/grpo";
import type { Passage } from "@proj/retrieval";
import { z } from "zod";
import { formatMemory, type RecalledMemory, sourceOf } from "../bank/memory.js";
import { type AnswerContext, answerEnvironment, mustDecline } from "./answer-environment.js";
import { FORMS, type Prompt, REFUSAL } from "./answer-forms.js";
import { type AnswerReward, answerReward } from "./answer-reward.js";
import { type AnswerSettings, answerOptions, type QuerySettings, queryOptions } from "./memory-options.js";
import { type Recall, type RecallMore, searched } from "./searches.js";
import { evidenceShare, queryPrompt, type SecondQueryInfo, writeQuery } from "./second-query.js";

export interface AnswerAgentOptions extends Partial<AnswerSettings & QuerySettings> {
  /** `recallFrom` makes one for conversations. For a bank, it is a call of `search`. */
  recall: Recall;
  /**
   * With it, the policy writes a query before it answers, and in training earns `evidence`: the share of the evidence
   * that the query adds. `recallFrom` gives one as `more`.
   */
  recallMore?: RecallMore;
  /** "f1" by default. */
  reward?: AnswerReward;
}

interface Lesson {
  prompt: Prompt;
  turns: { action: string; observation?: { prompt: Prompt } }[];
  stop: string[];
}

/** Answers questions from the memories that it recalls. */
export interface AnswerAgent {
  environment(question: Question, context?: AnswerContext): Environment;
  /**
   * A prompt with `passage` as its only memory, and the gold answer to follow it. The likelihood of that
   * answer tells how much the passage helps.
   */
  reading(call: { task: Question; passage: Passage }): { prompt: Prompt; lead: string[]; answer: string };
  /** The gold answer as the policy would write it, for `demonstration` of `@proj/grpo`. It is the second query too. */
  teach(question: Question): Promise<Lesson>;
  /**
   * Those of `scoreChatAnswer`, and `evidenceRecall`: the share of the evidence turns that were shown, if it has any.
   * What a second query added is read from the episode's `turns`.
   */
  score(question: Question, answer: string, turns?: Episode["turns"]): Promise<Record<string, number>>;
}

const goldOf = (question: Question): string => scoringOf(question).answers[0] ?? "";

export function answerAgent({
  recall,
  recallMore,
  reward = "f1",
  ...given
}: AnswerAgentOptions): AnswerAgent {
  const settings = parseOptions(z.object({ ...answerOptions, ...queryOptions }), given);
  const form = FORMS[settings.form];
  const scorer = answerReward(reward);

  function rightReply(question: Question, memories: readonly RecalledMemory[]): string {
    if (question.unanswerable || mustDecline(memories, settings)) return form.write(REFUSAL, []);
    const useful = memories.flatMap((memory, place) =>
      question.evidence.includes(sourceOf(memory)) ||
      holdsAnswer(scoringOf(question).answers, formatMemory(memory))
        ? place
        : [],
    );
    return form.write(goldOf(question), useful);
  }

  return {
    environment: (question, context) =>
      answerEnvironment(question, { recall, recallMore, settings, scorer }, context),

    reading({ task, passage }) {
      const reply = form.write(task.unanswerable ? REFUSAL : goldOf(task), [0]);
      const [lead = ""] = /^.*?<answer>/s.exec(reply) ?? [];
      return {
        prompt: form.prompt(task, [passage], settings),
        lead: [lead],
        answer: reply.slice(lead.length),
      };
    },

    async teach(question) {
      const { stop } = form;
      const first = await recall(searched(question));
      if (!recallMore || mustDecline(first, settings))
        return {
          prompt: form.prompt(question, first, settings),
          turns: [{ action: rightReply(question, first) }],
          stop,
        };
      const query = question.unanswerable ? "" : goldOf(question);
      const all = [...first, ...(await recallMore(searched(question), { query, shown: first }))];
      const turns = [
        { action: writeQuery(query), observation: { prompt: form.prompt(question, all, settings) } },
        { action: rightReply(question, all) },
      ];
      return { prompt: queryPrompt(question, first, settings), turns, stop };
    },

    async score(question, answer, turns = []) {
      const { evidence, unanswerable } = question;
      const scores = scoreChatAnswer(question, answer);
      if (evidence.length === 0 || unanswerable) return scores;
      const added = (turns[0]?.info as SecondQueryInfo | undefined)?.added ?? [];
      const shown = [...(await recall(searched(question))).map(sourceOf), ...added];
      return { ...scores, evidenceRecall: evidenceShare(evidence, shown) };
    },
  };
}
