import { type OptionValues, option } from "@proj/core";

/** How turns become memories, and which of them are recalled. */
export const recallOptions = {
  memories: option.whole(1, 1000).default(3).describe("memories shown with each question"),
  listMemories: option
    .whole(0, 1000)
    .default(0)
    .describe("further memories for an English question that asks for a list or a count"),
  secondMemories: option.whole(1, 1000).default(2).describe("memories that a second query adds"),
  neighbours: option.switch
    .default(false)
    .describe(
      "let a turn share the search scores of those beside it, since a reply seldom repeats its question",
    ),
  favourNamed: option.switch
    .default(false)
    .describe("with a reranker, rank higher what was said by a speaker whom the question names"),
  checkSpeaker: option.switch
    .default(false)
    .describe(
      "recall nothing for a question about one of two people, if the reranker finds that it fits the other",
    ),
  resolveDates: option.switch
    .default(false)
    .describe('follow "yesterday" and the like with the date that it meant'),
  maxAssistantWords: option
    .whole(0)
    .optional()
    .describe("remove the assistant's turns that have more words than this"),
};

/** How an answer is asked for. */
export const answerOptions = {
  form: option
    .choice("short", "steps")
    .default("short")
    .describe("short, or steps: select memories, reason and answer, for a bonus of up to 0.2"),
  abstain: option.switch.default(false).describe('let the model answer "Not mentioned"'),
  prompts: option
    .prompts({
      short: "Answer the question from these dated memories, in a few words.",
      // Starting the reply for a small model stops it from retelling the memories.
      prefill: "Short answer:",
      steps: `You answer questions about past conversations from dated memories, in three steps.
1. Put the numbers of the memories that matter between <selected_memories> and </selected_memories>.
2. Think them through between <reasoning> and </reasoning>. Where two conflict, trust the newer.
3. Answer in a few words between <answer> and </answer>.`,
      abstain: 'If they do not say, answer "Not mentioned".',
    })
    .describe("the sentences that ask for an answer from memories"),
};

/** How a second query is asked for. */
export const queryOptions = {
  queryPrompts: option
    .prompts({
      task: "These dated memories may not be enough to answer the question. Write a few words that would find more.",
      prefill: "Search for:",
    })
    .describe("the sentences that ask for a second query"),
};

export type QuerySettings = OptionValues<typeof queryOptions>;
export type RecallSettings = OptionValues<typeof recallOptions>;
export type AnswerSettings = OptionValues<typeof answerOptions>;
