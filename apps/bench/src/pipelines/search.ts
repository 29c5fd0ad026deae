import type { QaQuestion } from "@proj/datasets";
import { searchAgent } from "@proj/sapo";
import { openTeacher } from "../chat/teacher.js";
import { InputError } from "../input-error.js";
import { openQuestions } from "../search/open-questions.js";
import { openRetriever } from "../search/open-retriever.js";
import { AGENT, OWN_TRAINING } from "../settings/groups.js";
import { pick } from "../settings/settings.js";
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
    const { reward } = settings;
    if (reward === "token-f1")
      throw new InputError("--reward token-f1 belongs to memory-qa. Choose f1, em or format.");
    const teacher = await openTeacher(settings);
    const { passages, ...questions } = await openQuestions(settings, purpose === "ask");
    const { retriever, passage, identity, close } = await openRetriever(context, passages);
    const agent = searchAgent({
      ...pick(settings, ["think", "topK", "maxSearches", "observationTokens", "queryVariety"]),
      reward,
      mode: settings.searchMode,
      retriever,
      passage,
    });
    return {
      ...questions,
      adHoc: (question) => ({ id: "", question, answers: [], type: "", evidence: [] }),
      environment: agent.environment,
      maxTurns: agent.maxTurns,
      teach: (task, episode) => agent.teach(task, { ...episode, teacher }),
      promising: settings.allQuestions
        ? undefined
        : async (task, episode) => (await agent.teach(task, episode)) !== undefined,
      score: (task, episode) => ({ type: task.type, scores: agent.score(task, episode) }),
      logged: ["em", "answerSeen"],
      dependsOn: { "corpus or retriever": identity, "search settings": agent.settings },
      close,
    };
  },
};
