import type { QaQuestion } from "@proj/datasets";
import { openAgent } from "../search/open-agent.js";
import { openSearch } from "../search/open-search.js";
import { AGENT, OWN_TRAINING } from "../settings/groups.js";
import type { Pipeline, Workload } from "./pipeline.js";

export const search: Pipeline = {
  name: "search",
  headline: "em",
  agent: AGENT.search,
  training: OWN_TRAINING.search,
  defaults: {
    steps: 40,
    groupSize: 16,
    groupsPerStep: 8,
    temperature: 0.8,
    maxTokens: 48,
    learningRate: 1e-4,
    evalEvery: 20,
    validationLimit: 150,
    warmStart: 300,
    topK: 2,
    maxSearches: 2,
    observationTokens: 400,
  },
  presets: {
    "search-r1": {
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

  async open(context, purpose): Promise<Workload<QaQuestion>> {
    const { settings } = context;
    const agentOver = await openAgent(settings);
    const { questions, opened } = await openSearch(context, purpose === "ask");
    const { agent, workload } = agentOver(opened);
    return {
      ...questions,
      ...workload,
      promising: settings.allQuestions
        ? undefined
        : async (task, episode) => (await agent.teach(task, episode)) !== undefined,
      score: (task, episode) => ({ type: task.type, scores: agent.score(task, episode) }),
      logged: ["em", "answerSeen"],
      close: opened.close,
    };
  },
};
