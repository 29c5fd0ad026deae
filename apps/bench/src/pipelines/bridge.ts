import { existsSync } from "node:fs";
import { NEEDS_VECTORS } from "@proj/bridge-retriever";
import { holdsChats } from "@proj/datasets";
import { memoryWorkload } from "../bridge/memory-workload.js";
import { searchWorkload } from "../bridge/search-workload.js";
import { InputError } from "../input-error.js";
import { AGENT, ASKING, BRIDGE_CHATS, OWN_TRAINING } from "../settings/groups.js";
import { flagOf, type SettingName, withoutPassword } from "../settings/settings.js";
import type { Pipeline, Workload } from "./pipeline.js";
import { search } from "./search.js";

/** The one that the default temperature suits. */
const ENCODER = "sentence-transformers/all-MiniLM-L6-v2";
const SEARCH_ONLY: SettingName[] = [
  "index",
  "searchMode",
  "think",
  "queryVariety",
  "teacher",
  "teacherModel",
];

export const bridge: Pipeline = {
  name: "bridge",
  headline: "em",
  compared: ["evidenceInTopK", "evidenceRecall"],
  tiny: "search",
  agent: AGENT.bridge,
  training: OWN_TRAINING.bridge,
  asking: ASKING,
  defaults: { ...search.defaults, arm: "bridge", retriever: "dense", groupSize: 8, topK: 3 },
  presets: {
    memory: { warmStart: 0, maxTokens: 16, learningRate: 2e-4 },
    // No passage can raise a fair guess among a few choices by several nats.
    medical: { minMargin: 0, maxSearches: 1 },
  },
  implied({ model, index }) {
    const tiny = model === "tiny:search";
    // An index names its own encoder. The tiny model has only ever read two passages at a time, and its one-word answers give small margins.
    return {
      ...(index !== undefined && existsSync(index) ? {} : { encoder: tiny ? "tiny-weak" : ENCODER }),
      ...(tiny && { topK: 2, minMargin: 1, retrieverLearningRate: 2e-3 }),
    };
  },

  async open(context, purpose): Promise<Workload> {
    const { settings } = context;
    const { retriever = "dense", searchMode, data, corpus } = settings;
    if (retriever !== "dense")
      throw new InputError(
        `--retriever is ${withoutPassword(retriever)}. ${NEEDS_VECTORS} Leave it out, or use the search pipeline.`,
      );
    if (searchMode === "closed-book")
      throw new InputError(
        "--search-mode closed-book never searches, so no retriever can learn. Choose agent or rag.",
      );
    const searched = corpus ?? data;
    const chats = searched !== undefined && (await holdsChats(searched));
    const stray = (chats ? SEARCH_ONLY : [...BRIDGE_CHATS, ...ASKING]).find(
      (name) => settings[name] !== undefined,
    );
    if (stray) {
      throw new InputError(
        `${flagOf(stray)} is for ${chats ? "passages, and this data has conversations" : "conversations, and this data has none"}. Leave it out.`,
      );
    }
    return chats ? memoryWorkload(context, purpose) : searchWorkload(context, purpose);
  },
};
