import type { Values } from "../../context/values.js";
import type { Arm, Claim, Study } from "../../definition/study.js";
import { QUALITY } from "./presets.js";

/** The whole agent's adapter, tested with less retrieval. */
const retested = (options: Values): Arm => ({ from: "whole", options: { steps: 0, ...options } });
const helps = (part: string, than: string): Claim => ({ text: `${part} helps`, better: "whole", than });

export const ablationStudy: Study = {
  name: "ablation",
  takes: "chats",
  preset: "plain",
  defaults: QUALITY,
  tiny: { encoder: "tiny", reranker: "none" },
  arms: {
    "no-rl": { options: { steps: 0 } },
    whole: { from: "no-rl", options: {} },
    "no-hybrid": retested({ retriever: "bm25" }),
    "no-neighbours": retested({ neighbours: false }),
    "no-reranker": { ...retested({ reranker: "none" }), needs: "reranker" },
    "no-dates": { options: { resolveDates: false } },
    "no-warm-start": { options: { warmStart: 0 } },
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
