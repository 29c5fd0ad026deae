import { option } from "@proj/core";
import { scorerOf } from "@proj/datasets";
import { searchOptions } from "@proj/sapo";
import { defineAgent } from "../../definition/agent-definition.js";
import { chooseQuestions } from "./choose-questions.js";
import { openPassages, searchingAgent } from "./open-search.js";
import { readQuestions } from "./read-questions.js";
import { sapoStudy } from "./sapo-study.js";
import { PLAIN_GRPO, SEARCH_R1_LAYOUT, searchingOptions, searchTrainingOptions } from "./search-options.js";
import { tinyRecipe } from "./tiny-recipe.js";

const TOKENS_FOR_A_PASSAGE = 200;

/** Nothing but the answer is rewarded, and no kind of question is stressed. */
const AS_IN_SEARCH_R1 = {
  ...PLAIN_GRPO,
  ...SEARCH_R1_LAYOUT,
  searchReward: "none",
  multiHopShare: 0,
} as const;

/** Answers questions by searching passages, in Search-R1's protocol. */
export const search = defineAgent({
  name: "search",
  headline: "em",
  options: { ...searchingOptions, layout: searchingOptions.layout.default("page") },
  trainingOptions: {
    ...searchTrainingOptions,
    searchReward: searchOptions.searchReward.default("evidence"),
    multiHopShare: option
      .between(0, 1)
      .default(0.6)
      .describe(
        "the least share of lessons and of RL for questions that need several passages or searches, where the data has enough",
      ),
    allQuestions: option.switch
      .default(false)
      .describe("train even on questions whose answer the scripted teacher cannot find"),
  },
  defaults: {
    ...PLAIN_GRPO,
    warmStart: 400,
    warmStartBatchSize: 4,
    warmStartLearningRate: 1e-3,
    steps: 240,
    groupsPerStep: 4,
    branchFrom: 1,
    branchEnding: "borrowed",
    // When it is rewarded for names in its queries, the policy starts to give those names as answers. Guided answers
    // undo that.
    guidedShare: 0.5,
    // Scaled by its own group, a stray word of overlap between wrong answers would count as much as a right one.
    scaleRewards: "batch",
    temperature: 1,
    learningRate: 4e-4,
    schedule: "cosine",
    // At the full rate, the first two batches alone would decide whether the policy searches.
    warmupSteps: 20,
    evalEvery: 80,
  },
  presets: {
    "search-r1": {
      ...AS_IN_SEARCH_R1,
      think: true,
      topK: 3,
      maxSearches: 4,
      observationTokens: 500,
      maxTokens: 500,
      groupSize: 5,
      temperature: 1,
      reward: "em",
      warmStart: 0,
      allQuestions: true,
    },
  },
  implied: ({ model, searchMode = "agent", layout, topK = 2, searchReward, think }) => ({
    observationTokens: TOKENS_FOR_A_PASSAGE * Math.max(2, topK),
    // In the "reply" layout, the first turn only copies the question into a search, so branching starts at the second.
    ...(layout === "reply" && { branchFrom: 2 }),
    ...(model === "tiny:search" && AS_IN_SEARCH_R1),
    // A closed-book episode has one turn to branch at, and no passages from which to guide its answer.
    ...(searchMode === "closed-book" && { branchFrom: 0 }),
    // With no reward for a search, only the final answer shows which search was better, so each branch is played to its
    // end.
    ...(searchReward === "none" && { branchEnding: "played" }),
    ...(think && { thinking: "on" }),
  }),
  tiny: tinyRecipe,
  studies: [sapoStudy],
  readTasks: readQuestions,

  async open(options, questions, context) {
    const opened = await openPassages(options, questions, context);
    const { agent, workload } = searchingAgent(options, opened, opened.retriever);
    return {
      ...workload,
      ...chooseQuestions(agent, options),
      score: (task, episode) => ({
        type: task.type,
        scorer: scorerOf(task),
        scores: agent.score(task, episode),
      }),
      logged: ["em", "answerSeen", "searches", "wrongForm"],
    };
  },
});
