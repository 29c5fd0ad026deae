import { existsSync } from "node:fs";
import { bridgeOptions, NEEDS_VECTORS } from "@proj/bridge-retriever";
import { InputError, option, withoutSecrets } from "@proj/core";
import { holdsChats } from "@proj/datasets";
import { quoted } from "../../context/values.js";
import { defineAgent } from "../../definition/agent-definition.js";
import { chatRequestOptions } from "../chats/chat-options.js";
import { type Chats, readChats } from "../chats/read-chats.js";
import { type Questions, readQuestions } from "../search/read-questions.js";
import {
  PLAIN_GRPO,
  SEARCH_R1_LAYOUT,
  searchingOptions,
  searchTrainingOptions,
} from "../search/search-options.js";
import { bridgeStudy } from "./bridge-study.js";
import { checkSchedule, learningOptions } from "./learning-retriever.js";
import { conversationOptions, memoryWorkload } from "./memory-workload.js";
import { searchWorkload } from "./search-workload.js";

/** The default `retrieverTemperature` suits this encoder. */
const ENCODER = "sentence-transformers/all-MiniLM-L6-v2";
/** The tiny model has only ever read two passages at a time, and its one-word answers give small margins. */
const TINY_SETTINGS = {
  ...SEARCH_R1_LAYOUT,
  topK: 2,
  minMargin: 1,
  likelihoodWeight: 0.1,
  draws: 0,
  retrieverLearningRate: 2e-3,
};
const FOR_PASSAGES = [
  "index",
  "searchMode",
  "layout",
  "think",
  "freshPassages",
  "repeatQuestion",
  "prompts",
  "queryVariety",
  "teacher",
  "teacherModel",
];
const FOR_CONVERSATIONS = Object.keys({ ...conversationOptions, ...chatRequestOptions });

async function searchesChats({ data, corpus = data }: { data?: string; corpus?: string }): Promise<boolean> {
  return corpus !== undefined && holdsChats(corpus);
}

/** The search agent on passages, or the memory agent on conversations, with a retriever that learns beside it. */
export const bridge = defineAgent({
  name: "bridge",
  headline: "em",
  compared: ["evidenceInTopK", "evidenceRecall"],
  options: {
    ...searchingOptions,
    corpus: searchingOptions.corpus.describe("a file of passages, a folder of documents, or a chat history"),
    retriever: searchingOptions.retriever.default("dense").describe("only dense search can learn"),
    topK: bridgeOptions.topK,
    ...conversationOptions,
  },
  trainingOptions: {
    ...searchTrainingOptions,
    reward: option
      .choice("f1", "em", "format", "token-f1")
      .default("f1")
      .describe("f1 or em; on passages also format, and on conversations token-f1"),
    ...learningOptions,
  },
  requestOptions: chatRequestOptions,
  defaults: { ...PLAIN_GRPO, arm: "bridge", groupSize: 8 },
  presets: {
    memory: { warmStart: 0, maxTokens: 16, learningRate: 2e-4 },
    // With only a few choices, no passage can raise the answer's log-likelihood by the default `minMargin`. That filter
    // is turned off, so the likelihood loss is given less weight.
    medical: { minMargin: 0, likelihoodWeight: 0.1, maxSearches: 1 },
  },
  implied({ model, index, think }) {
    const tiny = model === "tiny:search";
    // An index names its own encoder.
    return {
      ...(index !== undefined && existsSync(index) ? {} : { encoder: tiny ? "tiny-weak" : ENCODER }),
      ...(tiny && TINY_SETTINGS),
      ...(think && { thinking: "on" }),
    };
  },
  tiny: "search",
  studies: [bridgeStudy],

  async check(options, given) {
    const { retriever, searchMode, reward } = options;
    if (retriever !== "dense")
      throw new InputError(
        `\`retriever\` is ${withoutSecrets(retriever)}. ${NEEDS_VECTORS} Leave it out, or use search.`,
      );
    if (searchMode === "closed-book")
      throw new InputError(
        "`searchMode` closed-book never searches, so no retriever can learn. Choose agent or rag.",
      );
    checkSchedule(options);
    const chats = await searchesChats(options);
    const stray = (chats ? FOR_PASSAGES : FOR_CONVERSATIONS).find((name) => name in given);
    if (!stray && reward !== (chats ? "format" : "token-f1")) return;
    const why = chats ? "passages, and this data has conversations" : "conversations, and this data has none";
    throw new InputError(`${stray ? quoted(stray) : `\`reward\` ${reward}`} is for ${why}. Leave it out.`);
  },

  async readTasks(options, context): Promise<Chats | Questions> {
    return (await searchesChats(options)) ? readChats(options, context) : readQuestions(options, context);
  },

  // `check` has refused the reward of the other kind.
  open: (options, data, context) =>
    "passages" in data
      ? searchWorkload({ ...options, reward: options.reward as "f1" | "em" | "format" }, data, context)
      : memoryWorkload({ ...options, reward: options.reward as "f1" | "em" | "token-f1" }, data, context),
});
