import { formatDay, type Question } from "@proj/datasets";
import type { Environment } from "@proj/grpo";
import { formatMemory, type Memory } from "../bank/memory.js";
import type { AnswerSettings } from "./memory-options.js";

export type Prompt = Awaited<ReturnType<Environment["start"]>>;

/** All that a prompt may use of a question. Its type, evidence and answer are for the reward alone. */
type Asked = Pick<Question, "question" | "date">;

type Wording = Pick<AnswerSettings, "abstain" | "prompts">;

export const REFUSAL = "Not mentioned";

/** How an answer is asked for, written and read. Memories come best first. */
interface AnswerForm {
  stop: string[];
  prompt(question: Asked, memories: readonly Memory[], wording: Wording): Prompt;
  /** A teacher's reply. `useful` has places among the memories. */
  write(answer: string, useful: number[]): string;
  read(reply: string): { answer: string; format?: number };
}

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
const mayRefuse = ({ abstain, prompts }: Wording): string => (abstain ? ` ${prompts.abstain}` : "");

function ask({ question, date }: Asked): string {
  return `${date ? `Today is ${formatDay(date)}.\n` : ""}Question: ${question}`;
}

/** Asks for one line, which `prefill` begins. */
export function shortPrompt(
  question: Asked,
  memories: readonly Memory[],
  task: string,
  prefill: string,
): Prompt {
  // The best memory goes last, next to the question, where a small model attends most.
  const lines = memories.toReversed().map(formatMemory);
  return {
    messages: [{ role: "user", content: `${task}\n\n${lines.join("\n")}\n\n${ask(question)}` }],
    prefill,
  };
}

const short: AnswerForm = {
  stop: ["\n"],
  prompt: (question, memories, wording) =>
    shortPrompt(question, memories, wording.prompts.short + mayRefuse(wording), wording.prompts.prefill),
  write: (answer) => ` ${oneLine(answer)}\n`,
  read: (reply) => ({ answer: reply.trim() }),
};

/** What the presence of each pair of tags earns. */
const BONUS = { selected_memories: 0.05, reasoning: 0.05, answer: 0.1 };

/** He et al.'s three steps, with their tags and their bonus. The instructions are worded anew. */
const steps: AnswerForm = {
  stop: ["</answer>"],
  prompt(question, memories, wording) {
    const lines = memories.map((memory, i) => `${i + 1}. ${formatMemory(memory)}`);
    return {
      messages: [
        { role: "system", content: wording.prompts.steps + mayRefuse(wording) },
        { role: "user", content: `Memories:\n${lines.join("\n")}\n\n${ask(question)}` },
      ],
    };
  },
  write(answer, useful) {
    const numbers = useful.map((place) => place + 1).join(", ") || "none";
    const thought =
      useful.length > 0 ? `The answer follows from ${numbers}.` : "No memory states it outright.";
    return `<selected_memories>${numbers}</selected_memories>\n<reasoning>${thought}</reasoning>\n<answer>${oneLine(answer)}</answer>`;
  },
  read(reply) {
    const tagged = /<answer>(.*?)<\/answer>/s.exec(reply)?.[1];
    const earned = Object.entries(BONUS).filter(
      ([tag]) => reply.includes(`<${tag}>`) && reply.includes(`</${tag}>`),
    );
    return {
      answer: (tagged ?? reply.trim().split("\n").at(-1) ?? "").trim(),
      format: earned.reduce((sum, [, bonus]) => sum + bonus, 0),
    };
  },
};

export const FORMS = { short, steps };
