import { memoryQa } from "../pipelines/memory-qa.js";
import type { Settings } from "../settings/settings.js";
import type { Arm, Claim, Study } from "./study.js";

/** The whole agent's adapter, tested with less retrieval. */
const retested = (settings: Settings): Arm => ({ from: "whole", settings: { steps: 0, ...settings } });
const helps = (part: string, than: string): Claim => ({ text: `${part} helps`, better: "whole", than });

export const ablationStudy: Study = {
  name: "ablation",
  pipeline: memoryQa,
  takes: "chats",
  defaults: { ...memoryQa.presets?.quality },
  tiny: { encoder: "tiny", reranker: "none" },
  arms: {
    "no-rl": { settings: { steps: 0 } },
    whole: { from: "no-rl", settings: {} },
    "no-hybrid": retested({ retriever: "bm25" }),
    "no-neighbours": retested({ neighbours: false }),
    "no-reranker": { ...retested({ reranker: "none" }), needs: "reranker" },
    "no-dates": { settings: { resolveDates: false } },
    "no-warm-start": { settings: { warmStart: 0 } },
  },
  claims: [
    helps("RL", "no-rl"),
    helps("Hybrid search", "no-hybrid"),
    helps("Sharing scores with neighbours", "no-neighbours"),
    helps("The cross-encoder", "no-reranker"),
    helps("Resolving dates", "no-dates"),
    helps("The warm start", "no-warm-start"),
  ],
  curves: ["reward", "noSignalShare"],
};
