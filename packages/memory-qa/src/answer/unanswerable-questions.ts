import { randomStream } from "@proj/core";
import { type Conversation, holdsAnswer, type Question, scoringOf, withScoring } from "@proj/datasets";
import { REFUSAL } from "./answer-forms.js";
import { swapSpeaker } from "./speaker-names.js";

/** `withheld` has the ids of turns that must not be recalled for it. */
export type RecalledQuestion = Question & { withheld?: string[] };

export interface UnanswerableOptions {
  /** The chance that each question is used to make an unanswerable one. */
  share: number;
  seed?: number;
}

const SWAPPED_SHARE = 0.75;

/**
 * Questions that the history does not answer, made from some that it does, to teach an agent to decline. Where two people
 * speak, most are asked about the wrong one. For the rest, every turn that tells the answer is withheld.
 */
export function unanswerableQuestions<Asked extends Question>(
  { turns, questions }: Pick<Conversation, "turns"> & { questions: readonly Asked[] },
  { share, seed = 0 }: UnanswerableOptions,
): (Asked & RecalledQuestion)[] {
  const real = new Set(questions.map(({ question }) => question));
  const speakers = new Set(turns.map(({ speaker }) => speaker));
  return questions.flatMap((asked) => {
    const random = randomStream(seed, "unanswerable", asked.conversationId, asked.id);
    if (asked.unanswerable || random() >= share) return [];
    const { answers, scorer } = scoringOf(asked);
    const telling = turns.filter(({ id, text }) => asked.evidence.includes(id) || holdsAnswer(answers, text));
    if (telling.length === 0) return [];
    const swapped = swapSpeaker(asked.question, speakers)?.question;
    // If both speak of it, it may be true of both.
    const isOnesOwn = new Set(telling.map(({ speaker }) => speaker)).size === 1;
    const change =
      swapped && isOnesOwn && !real.has(swapped) && random() < SWAPPED_SHARE
        ? { question: swapped }
        : { withheld: telling.map(({ id }) => id) };
    const made = {
      id: `${asked.id} unanswerable`,
      type: "unanswerable",
      answer: REFUSAL,
      aliases: [],
      evidence: [],
    };
    return withScoring({ ...asked, ...made, ...change, unanswerable: true }, { scorer });
  });
}
