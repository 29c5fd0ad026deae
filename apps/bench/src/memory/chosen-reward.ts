import type { AnswerReward } from "@proj/memory-qa";
import { InputError } from "../input-error.js";
import type { Settings } from "../settings/settings.js";

export function chosenReward({ reward = "f1" }: Settings): AnswerReward {
  if (reward === "format")
    throw new InputError("--reward format belongs to search. Choose f1, em or token-f1.");
  return reward === "token-f1" ? "tokenF1" : reward;
}
