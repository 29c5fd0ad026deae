import { parseOptions } from "@proj/core";
import { holdsAnswer, type Question, scoreChatAnswer, scoringOf } from "@proj/datasets";
import type { Environment } from "@proj/grpo";
import type { Passage, SearchOptions } from "@proj/retrieval";
import { z } from "zod";
import { formatMemory, type Memory } from "../bank/memory.js";
import { FORMS, type Prompt, REFUSAL } from "./answer-forms.js";
import { type AnswerReward, answerReward } from "./answer-reward.js";
import { type AnswerSettings, answerOptions } from "./memory-options.js";
import type { RecalledQuestion } from "./unanswerable-questions.js";

interface RecallContext extends Pick<SearchOptions, "random" | "signal"> {
  /** Is given the search's `draw`, which the episode keeps. */
  onDraw?: (draw: unknown) => void;
}

/** Finds the memories to show for a question, best first. `turn` names a memory's source, if its id does not. */
export type Recall = (
  question: Pick<RecalledQuestion, "conversationId" | "question" | "withheld">,
  options?: RecallContext,
) => Promise<(Memory & { turn?: string })[]>;

export interface AnswerAgentOptions extends Partial<AnswerSettings> {
  /** `recallFrom` makes one for conversations. For a bank, it is a call of `search`. */
  recall: Recall;
  /** "f1" by default. */
  reward?: AnswerReward;
}

/** Answers questions in one turn, from the memories that it recalls. */
export interface AnswerAgent {
  /** `onShown` gets the lines of the memories that the prompt has. */
  environment(
    question: Question,
    context?: Omit<RecallContext, "onDraw"> & { onShown?(memories: Passage[]): void },
  ): Environment;
  /**
   * A prompt with `passage` as its only memory, and the gold answer to follow it. The likelihood of that
   * answer tells how much the passage helps.
   */
  reading(call: { task: Question; passage: Passage }): { prompt: Prompt; lead: string[]; answer: string };
  /** The gold answer as the policy would write it, for `demonstration` of `@proj/grpo`. */
  teach(question: Question): Promise<{ prompt: Prompt; turns: { action: string }[]; stop: string[] }>;
  /** Those of `scoreChatAnswer`, and `evidenceRecall`: the share of the evidence turns that were shown, if it has any. */
  score(question: Question, answer: string): Promise<Record<string, number>>;
}

const goldOf = (question: Question): string => scoringOf(question).answers[0] ?? "";

export function answerAgent({ recall, reward = "f1", ...given }: AnswerAgentOptions): AnswerAgent {
  const settings = parseOptions(z.object(answerOptions), given);
  const form = FORMS[settings.form];
  const scorer = answerReward(reward);
  // With no memory in view, any answer would be made up.
  const mustDecline = (memories: readonly Memory[]): boolean => settings.abstain && memories.length === 0;
  // Only these fields reach the search, so no label can.
  const memoriesFor = (
    { conversationId, question, withheld }: RecalledQuestion,
    context: RecallContext = {},
  ) => recall({ conversationId, question, ...(withheld && { withheld }) }, context);

  return {
    environment(question, { random, signal, onShown } = {}) {
      let kept: unknown;
      let isBlind = false;
      const onDraw = (draw: unknown): void => {
        kept = draw;
      };
      return {
        stop: form.stop,
        async start() {
          const memories = await memoriesFor(question, { random, onDraw, signal });
          isBlind = mustDecline(memories);
          onShown?.(memories.map((memory) => ({ id: memory.turn ?? memory.id, text: formatMemory(memory) })));
          return form.prompt(question, memories, settings);
        },
        promptDraw: () => kept,
        async step({ text }) {
          const { answer: written, format } = form.read(text);
          const answer = isBlind ? REFUSAL : written;
          const rewards = { [scorer.name]: await scorer.of({ question, answer }) };
          return { done: true, answer, rewards: format === undefined ? rewards : { ...rewards, format } };
        },
      };
    },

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
      const { evidence, unanswerable } = question;
      const answer = goldOf(question);
      const memories = await memoriesFor(question);
      const useful = memories.flatMap((memory, place) =>
        evidence.includes(memory.turn ?? memory.id) ||
        holdsAnswer(scoringOf(question).answers, formatMemory(memory))
          ? place
          : [],
      );
      const action =
        unanswerable || mustDecline(memories) ? form.write(REFUSAL, []) : form.write(answer, useful);
      return { prompt: form.prompt(question, memories, settings), turns: [{ action }], stop: form.stop };
    },

    async score(question, answer) {
      const { evidence, unanswerable } = question;
      const scores = scoreChatAnswer(question, answer);
      if (evidence.length === 0 || unanswerable) return scores;
      const shown = new Set((await memoriesFor(question)).map(({ turn, id }) => turn ?? id));
      return { ...scores, evidenceRecall: evidence.filter((id) => shown.has(id)).length / evidence.length };
    },
  };
}
