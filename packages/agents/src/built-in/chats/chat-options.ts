import { type OptionValues, option } from "@proj/core";
import { historyOptions } from "@proj/datasets";
import type { AnswerReward } from "@proj/memory-qa";
import { z } from "zod";

/** Where chats come from, and how their questions are split. */
export const chatOptions = {
  corpus: option.path.optional().describe("a chat history, where the data has only questions about it"),
  moreData: option.paths
    .optional()
    .describe("further files of chats with their questions, with commas between"),
  ...historyOptions,
  splitBy: option
    .choice("conversation", "shuffled")
    .optional()
    .describe(
      "conversation, as Memory-R1 splits LoCoMo, or shuffled, as He et al. do; by default LoCoMo by conversation, and your own chats by question",
    ),
  adversarial: option.switch.default(false).describe("include LoCoMo's questions that have no answer"),
};

export type ChatOptions = OptionValues<typeof chatOptions> & { data?: string };

export const chatRequestOptions = {
  conversation: option.text.optional().describe("the conversation or owner whose history is searched"),
  askedOn: z.iso
    .date("a day such as 2023-05-08 is needed")
    .optional()
    .describe("the day on which the question is asked"),
};

export type ChatRequest = OptionValues<typeof chatRequestOptions>;

export const abstainOptions = {
  abstain: option.switch
    .optional()
    .describe('let the model answer "Not mentioned"; by default on, unless the data is all LoCoMo'),
};

export const chatRewardOptions = {
  reward: option
    .choice("f1", "em", "token-f1", "strict-f1")
    .default("f1")
    .describe(
      "the f1 or em of the questions' scorer; plain token-f1; or strict-f1, which pays for no wrong date and no word of the question",
    ),
};

export function answerRewardOf({ reward }: OptionValues<typeof chatRewardOptions>): AnswerReward {
  return ({ f1: "f1", em: "em", "token-f1": "tokenF1", "strict-f1": "strictF1" } as const)[reward];
}
