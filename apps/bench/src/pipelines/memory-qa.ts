import { answerAgent, sampleChanges, sampleConversations } from "@proj/memory-qa";
import { chosenReward } from "../memory/chosen-reward.js";
import { type ChatTask, openChats } from "../memory/open-chats.js";
import { openCurriculum } from "../memory/open-curriculum.js";
import { openRecall } from "../memory/open-recall.js";
import { AGENT, ASKING, OWN_TRAINING } from "../settings/groups.js";
import type { Pipeline, Workload } from "./pipeline.js";

export const memoryQa: Pipeline = {
  name: "memory-qa",
  headline: "f1",
  agent: AGENT["memory-qa"],
  training: OWN_TRAINING["memory-qa"],
  asking: ASKING,
  defaults: {
    steps: 100,
    groupSize: 8,
    groupsPerStep: 4,
    temperature: 0.8,
    maxTokens: 16,
    learningRate: 2e-4,
    evalEvery: 20,
    memories: 3,
    neighbours: false,
    resolveDates: false,
    warmStart: 0,
  },
  presets: {
    quality: {
      retriever: "hybrid",
      reranker: "cross-encoder/ms-marco-MiniLM-L6-v2",
      neighbours: true,
      resolveDates: true,
      warmStart: 152,
    },
    paper: {
      model: "Qwen/Qwen2.5-7B-Instruct",
      form: "steps",
      reward: "token-f1",
      memories: 60,
      retriever: "dense",
      encoder: "sentence-transformers/all-MiniLM-L6-v2",
      abstain: false,
      splitBy: "shuffled",
      // Two epochs of curriculum A.
      steps: 304,
      groupSize: 4,
      groupsPerStep: 1,
      temperature: 1,
      maxTokens: 1024,
      learningRate: 5e-6,
      schedule: "cosine",
      warmupSteps: 30,
      weightDecay: 0.1,
    },
  },
  // Three steps do not fit in the short form's few tokens.
  implied: ({ form }) => (form === "steps" ? { maxTokens: 96 } : {}),

  async open(context, purpose): Promise<Workload<ChatTask>> {
    const { settings } = context;
    const reward = chosenReward(settings);
    const schedule = await openCurriculum(settings);
    const chats = await openChats(
      context,
      () => [sampleConversations(), ...(schedule ? [sampleChanges()] : [])],
      purpose,
    );
    const { recall, prepare, identity, close } = await openRecall(context, chats);
    const { form, abstain = chats.mayLackAnswers } = settings;
    const agent = answerAgent({ recall, form, reward, abstain });
    return {
      ...chats,
      prepare,
      schedule,
      environment: agent.environment,
      teach: agent.teach,
      score: async (task, { answer }) => ({ type: task.type, scores: await agent.score(task, answer) }),
      dependsOn: { conversations: chats.digests, "memory settings": { identity, form, reward, abstain } },
      close,
    };
  },
};
