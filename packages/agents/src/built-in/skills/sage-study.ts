import type { Values } from "../../context/values.js";
import type { Arm, Claim, Study } from "../../definition/study.js";

const WITHOUT_LIBRARY = { skillReward: "outcome", skillRetrieval: "none" };

const reinforced = (options: Values): Arm => ({ from: "supervised", options });
/** SAGE's weights, tested with another retrieval. */
const retested = (skillRetrieval: string): Arm => ({
  from: "sage",
  options: { steps: 0, skillRetrieval },
});
const sageBeats = (than: string, text: string): Claim => ({ text, better: "sage", than });

export const sageStudy: Study = {
  name: "sage",
  takes: "a module",
  preset: "plain",
  tiny: { encoder: "tiny" },
  arms: {
    "prompt-only": { options: { steps: 0, warmStart: 0 } },
    supervised: { options: { steps: 0 } },
    grpo: reinforced(WITHOUT_LIBRARY),
    // Two in three of the shared lessons only call a skill, which an agent with no library can never do.
    "supervised-alone": { options: { steps: 0, skillRetrieval: "none" } },
    "grpo-alone": { from: "supervised-alone", options: WITHOUT_LIBRARY },
    sage: reinforced({ skillReward: "skill" }),
    "outcome-reward": reinforced({ skillReward: "outcome" }),
    "chain-reward": reinforced({ skillReward: "chain" }),
    ngram: retested("ngram"),
    "query-embedding": retested("query-embedding"),
    "skill-embedding": retested("skill-embedding"),
    "library-off": retested("none"),
  },
  claims: [
    { text: "Demonstrations beat the prompt alone", better: "supervised", than: "prompt-only" },
    sageBeats("supervised", "SAGE beats supervised training"),
    sageBeats("grpo", "SAGE beats GRPO without a library"),
    sageBeats("grpo-alone", "SAGE beats GRPO with a warm start of its own"),
    sageBeats("outcome-reward", "The skill reward beats the outcome's"),
    sageBeats("chain-reward", "The skill reward beats the chain's"),
    sageBeats("library-off", "The library helps at test time"),
    sageBeats("ngram", "Retrieval by scenario beats n-grams"),
    sageBeats("query-embedding", "Retrieval by scenario beats query embeddings"),
    sageBeats("skill-embedding", "Retrieval by scenario beats skill embeddings"),
  ],
  curves: ["reward", "rewards/success", "rewards/skillUsage", "noSignalShare"],
};
