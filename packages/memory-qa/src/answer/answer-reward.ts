import { InputError } from "@proj/core";
import { type Question, scoreChatAnswer, strictF1 } from "@proj/datasets";

const SCORES = ["f1", "em", "tokenF1", "strictF1"] as const;
/** An answer that is tried earns about 0.4. Were a right refusal worth 1, it would pay to refuse whatever is in doubt. */
const RIGHT_REFUSAL = 0.5;

/** A score of `scoreChatAnswer` by name, `strictF1`, or a function of your own. */
export type AnswerReward =
  (typeof SCORES)[number] | ((call: { question: Question; answer: string }) => number | Promise<number>);

/** The reward's name in a run's metrics, and the function that gives it. */
export function answerReward(reward: AnswerReward): { name: string; of: Exclude<AnswerReward, string> } {
  if (typeof reward === "function") return { name: "answer", of: reward };
  if (!SCORES.includes(reward))
    throw new InputError(`reward is "${reward}". Choose from ${SCORES.join(", ")}, or give a function.`);
  if (reward === "strictF1") {
    return {
      name: reward,
      of: ({ question, answer }) => strictF1(question, answer) * (question.unanswerable ? RIGHT_REFUSAL : 1),
    };
  }
  return { name: reward, of: ({ question, answer }) => scoreChatAnswer(question, answer)[reward] };
}
