import { memoryManager } from "../pipelines/memory-manager.js";
import type { Study } from "./study.js";

export const managerStudy: Study = {
  name: "manager",
  pipeline: memoryManager,
  takes: "chats",
  defaults: {},
  arms: {
    "add-all": { settings: { addAll: true, steps: 0, warmStart: 0 } },
    "warm-start": { settings: { steps: 0 } },
    rl: { from: "warm-start", settings: {} },
  },
  claims: [
    { text: "RL beats the warm start", better: "rl", than: "warm-start", on: "knowledge-update" },
    { text: "The manager beats adding everything", better: "rl", than: "add-all", on: "knowledge-update" },
  ],
  curves: ["reward", "noSignalShare"],
};
