import {
  type Conversation,
  type Question,
  readChats,
  scoreLocomo,
  splitByConversation,
} from "@proj/datasets";
import { answerAgent, sampleConversations } from "@proj/memory-qa";
import { AGENT } from "../settings/settings.js";
import type { Pipeline, Workload } from "./pipeline.js";

const EVERY_CONVERSATION = "";

/** One history of them all, for a question that names no conversation. */
function joined(conversations: Conversation[]): Pick<Conversation, "id" | "turns"> {
  const turns = conversations.flatMap(({ id, turns }) =>
    turns.map((turn) => ({ ...turn, id: `${id}:${turn.id}` })),
  );
  return { id: EVERY_CONVERSATION, turns };
}

export const memoryQa: Pipeline = {
  name: "memory-qa",
  headline: "f1",
  agent: AGENT["memory-qa"],
  training: ["conversation"],
  defaults: {
    steps: 100,
    groupSize: 8,
    groupsPerStep: 4,
    temperature: 0.8,
    maxTokens: 16,
    learningRate: 2e-4,
    evalEvery: 20,
    memories: 3,
    warmStart: 0,
  },

  async open({ settings }): Promise<Workload<Question>> {
    const { data, memories, conversation = EVERY_CONVERSATION } = settings;
    const dataset = data === undefined ? sampleConversations() : await readChats(data);
    const { conversations } = dataset;
    const agent = answerAgent({
      conversations:
        conversation === EVERY_CONVERSATION ? [...conversations, joined(conversations)] : conversations,
      memories,
    });
    const answerable = conversations
      .flatMap(({ questions }) => questions)
      .filter(({ type }) => type !== "adversarial");
    return {
      // LoCoMo itself is known by its training and validation conversations.
      fixedSplit: data === undefined || (conversations.length === 10 && conversations[0]?.id === "conv-26"),
      tasks: (split) => (split === "all" ? answerable : splitByConversation(dataset)[split]),
      adHoc: (question) => ({
        id: "",
        conversationId: conversation,
        question,
        answer: "",
        type: "single-hop",
        evidence: [],
      }),
      environment: agent.environment,
      teach: agent.teach,
      score: (question, { answer }) => ({ type: question.type, scores: scoreLocomo(question, answer) }),
      dependsOn: { conversations: conversations.map(({ turns }) => turns), "number of memories": memories },
    };
  },
};
