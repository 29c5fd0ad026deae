/**
 * Memory-R1's manager: for each turn, the policy adds a memory, updates or deletes one, or does nothing. Its reward is
 * what a frozen answer agent then scores from the bank.
 *
 * Departures from the paper: the policy sees the turn itself, not facts that another model drew from it; an operation is
 * a short line, not JSON; and the reward is F1 unless set to exact match.
 */
import { InputError, type OptionValues, option, parseOptions } from "@proj/core";
import type { Question, Turn } from "@proj/datasets";
import type { Environment } from "@proj/grpo";
import { z } from "zod";
import { FORMS, type Prompt } from "../answer/answer-forms.js";
import { type AnswerReward, answerReward } from "../answer/answer-reward.js";
import { answerOptions, recallOptions } from "../answer/memory-options.js";
import { formatMemory, type Memory } from "../bank/memory.js";
import { MemoryBank } from "../bank/memory-bank.js";
import { forgetting } from "./forgetting.js";
import { applyOperation, readOperation, writeOperation } from "./operation.js";
import { scriptedOperation } from "./scripted-manager.js";

/** A frozen model: from a prompt to its greedy reply, which ends at one of `stop`. */
export type Reader = (prompt: Prompt, options: { stop: string[]; signal?: AbortSignal }) => Promise<string>;

/** The policy sees the turns and never the question, so it must keep whatever could be asked. */
export interface ManagerTask extends Question {
  turns: Turn[];
}

export const managerOptions = {
  memories: recallOptions.memories.describe(
    "memories that the policy sees beside a turn, and the reader beside a question",
  ),
  addAll: option.switch.default(false).describe("the baseline: add every turn, whatever the policy writes"),
  payForgetting: option.switch
    .default(true)
    .describe("after a request to forget, pay for what has left the bank, whatever the reader says"),
  prompts: option
    .prompts({
      task: 'Keep a bank of memories up to date. For each new line write "add", "update N" if it replaces memory N, "delete N" if it withdraws memory N, or "nothing".',
    })
    .describe("the manager's instruction"),
  readerPrompts: answerOptions.prompts,
};

type ManagerSettings = OptionValues<typeof managerOptions>;

export interface ManagerAgentOptions extends Partial<ManagerSettings> {
  /** Needed for rewards, and not for `keep`. */
  reader?: Reader;
  /** "f1" by default. */
  reward?: AnswerReward;
}

export interface ManagerAgent {
  /** It takes one of the trainer's `maxTurns` for each turn. Its answer is the reader's, from the memories that `onShown` gets. */
  environment(
    task: ManagerTask,
    context?: { signal?: AbortSignal; onShown?: (memories: Memory[]) => void },
  ): Environment;
  /** An episode with no reward, which works some turns into a bank of yours. */
  keep(options: { bank: MemoryBank; owner?: string; turns: readonly Turn[] }): Environment;
  /**
   * An episode played by a scripted rule of thumb, for `demonstration` of `@proj/grpo`. It uses neither the
   * question nor its answer.
   */
  teach(
    task: Pick<ManagerTask, "turns">,
  ): Promise<{ prompt: Prompt; turns: { action: string; observation?: string }[]; stop: string[] }>;
}

const STOP = ["\n"];

/** An environment that also tells what it last showed. */
function managing(
  { bank, owner, turns }: Parameters<ManagerAgent["keep"]>[0],
  { memories: topK, prompts }: ManagerSettings,
): Environment & { current(): [Turn, Memory[]] } {
  if (turns.length === 0) throw new InputError("A manager's episode has no turns. Give it at least one.");
  let [place, shown]: [number, Memory[]] = [0, []];
  const current = (): [Turn, Memory[]] => [turns[place] as Turn, shown];

  async function show(): Promise<string> {
    const [turn] = current();
    shown = await bank.search({ query: `${turn.speaker} ${turn.text}`, topK, owner });
    const lines = shown.map(({ speaker, text }, i) => `${i + 1}. ${formatMemory({ speaker, text })}\n`);
    return `${lines.join("")}New: ${formatMemory({ speaker: turn.speaker, text: turn.text })}\nOperation:`;
  }

  return {
    stop: STOP,
    current,
    start: async () => ({ messages: [{ role: "user", content: prompts.task }], prefill: await show() }),
    async step({ text, truncated }) {
      // A line that was cut off could store half a fact.
      const operation = truncated ? undefined : readOperation(text, shown.length);
      if (operation) applyOperation(operation, { bank, owner, turn: current()[0], shown });
      if (++place === turns.length) return { done: true };
      return { observation: `\n${await show()}` };
    },
  };
}

export function managerAgent({ reader, reward = "f1", ...given }: ManagerAgentOptions = {}): ManagerAgent {
  const settings = parseOptions(z.object(managerOptions), given);
  const { memories: topK, addAll, payForgetting, readerPrompts: prompts } = settings;
  const scorer = answerReward(reward);
  const { short } = FORMS;

  return {
    keep: (options) => managing(options, settings),

    environment(task, { signal, onShown } = {}) {
      if (!reader) throw new InputError("A manager's reward needs a reader. Give one to managerAgent.");
      const bank = new MemoryBank();
      const episode = managing({ bank, turns: task.turns }, settings);
      return {
        stop: STOP,
        start: episode.start,
        async step(action) {
          if (addAll)
            for (const turn of task.turns) applyOperation({ kind: "add" }, { bank, turn, shown: [] });
          else {
            const outcome = await episode.step(action);
            // An episode that the trainer cuts short has earned nothing.
            if ("observation" in outcome) return { ...outcome, answer: "", rewards: { [scorer.name]: 0 } };
          }
          const shown = await bank.search({ query: task.question, topK });
          onShown?.(shown);
          const prompt = short.prompt(task, shown, { abstain: true, prompts });
          const { answer } = short.read(await reader(prompt, { stop: short.stop, signal }));
          const memories = bank.list().map(formatMemory);
          const forgot = forgetting(task, memories);
          // A small reader answers even from an empty bank, so its score would never pay for a deletion.
          const earned =
            (payForgetting ? forgot : undefined) ?? (await scorer.of({ question: task, answer }));
          return {
            done: true,
            answer,
            rewards: { [scorer.name]: earned },
            info: { memories, ...(forgot !== undefined && { forgotten: forgot > 0 }) },
          };
        },
      };
    },

    async teach({ turns: spoken }) {
      const episode = managing({ bank: new MemoryBank(), turns: spoken }, settings);
      const prompt = await episode.start();
      const turns = [];
      for (const _ of spoken) {
        const action = ` ${writeOperation(scriptedOperation(...episode.current()))}\n`;
        const outcome = await episode.step({ text: action, truncated: false });
        turns.push({
          action,
          observation: "observation" in outcome ? (outcome.observation as string) : undefined,
        });
      }
      return { prompt, turns, stop: STOP };
    },
  };
}
