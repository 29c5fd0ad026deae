import { type Conversation, InputError, type Question, scoreLocomo } from "@proj/datasets";
import type { Environment } from "@proj/grpo";
import { formatMemory, type Memory, MemoryBank } from "./memory-bank.js";

const INSTRUCTION = "Answer the question from these dated memories, in a few words.";
/** Starting the reply for a small model stops it from retelling the memories. */
const PREFILL = "Short answer:";
const STOP = "\n";

export interface AnswerAgentOptions {
  conversations: readonly Pick<Conversation, "id" | "turns">[];
  /** How many memories the policy sees. 3 by default. */
  memories?: number;
}

/** What the agent may know of a question. Its type, evidence and answer are for the reward alone. */
type Asked = Pick<Question, "conversationId" | "question">;
type Prompt = Awaited<ReturnType<Environment["start"]>>;

/** Answers questions in one turn, from the memories that a search of their conversation finds. */
export interface AnswerAgent {
  /** Best first. */
  recall(question: Asked): Promise<Memory[]>;
  /** Rewards the answer with LoCoMo's own F1. */
  environment(question: Question): Environment;
  /** The gold answer as the policy would write it, for `demonstration` of `@proj/grpo`. */
  teach(question: Question): Promise<{ prompt: Prompt; turns: { action: string }[]; stop: string[] }>;
}

export function answerAgent({ conversations, memories: topK = 3 }: AnswerAgentOptions): AnswerAgent {
  const byId = new Map(conversations.map((conversation) => [conversation.id, conversation]));
  const banks = new Map<string, MemoryBank>();

  function recall({ conversationId, question }: Asked): Promise<Memory[]> {
    const conversation = byId.get(conversationId);
    if (!conversation)
      throw new InputError(
        `There is no conversation "${conversationId}". Choose from ${[...byId.keys()].join(", ")}.`,
      );
    const bank = banks.get(conversationId) ?? MemoryBank.fromConversation(conversation);
    banks.set(conversationId, bank);
    return bank.search({ query: question, topK });
  }

  async function promptFor(question: Asked): Promise<Prompt> {
    // The best memory goes last, next to the question, where a small model attends most.
    const lines = (await recall(question)).reverse().map(formatMemory);
    const content = `${INSTRUCTION}\n\n${lines.join("\n")}\n\nQuestion: ${question.question}`;
    return { messages: [{ role: "user", content }], prefill: PREFILL };
  }

  return {
    recall,
    environment: (question) => ({
      stop: [STOP],
      start: () => promptFor(question),
      step({ text }) {
        const answer = text.trim();
        return { done: true, answer, rewards: { f1: scoreLocomo(question, answer).f1 } };
      },
    }),
    teach: async (question) => ({
      prompt: await promptFor(question),
      turns: [{ action: ` ${question.answer}${STOP}` }],
      stop: [STOP],
    }),
  };
}
