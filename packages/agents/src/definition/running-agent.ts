import { InputError, omit, type Passage, parseOptions, sum } from "@proj/core";
import type { Place } from "@proj/datasets";
import { episodePlayer, type Turn } from "@proj/grpo";
import type { Policy } from "@proj/models";
import type { SkillTask } from "@proj/skill-library";
import { z } from "zod";
import type { Values } from "../context/values.js";
import { type Exchange, relevantExchanges, withPreamble } from "./follow-up.js";
import type { OpenAgent } from "./open-agent.js";
import type { NewMessages, NewTasks, PosedQuestion } from "./workload.js";

export interface Question {
  question: string;
  /** The conversation so far, oldest first, where the question may follow up on it. */
  earlier?: readonly Exchange[];
  /** Goes before the prompt that the agent was trained with. */
  system?: string;
  signal?: AbortSignal;
}

export interface Answer {
  answer: string;
  /** The passages, memories or skills that it was shown. The docs agent gives the one that it quotes, with its place. */
  sources: (Passage & Partial<Place>)[];
  turns: Turn[];
  /** The first prompt, for people to read. */
  prompt: string;
  /** The tokens that the model read and wrote, over all its turns. */
  usage: { promptTokens: number; completionTokens: number };
}

export interface RunningAgent<Request = Values> {
  readonly name: string;
  /** Calls that overlap share a batch, and each gives what it would alone. One that fails or is aborted harms no other. */
  ask(request: Request & Question): Promise<Answer>;
  /** For a memory agent. They are recalled from then on, and are kept until `forgetMessages` or `close`. */
  addMessages(added: NewMessages): Promise<void>;
  /** Drops all that was added to a conversation. What the data holds of it stays. */
  forgetMessages(options: { conversation: string }): void;
  /** For a skills agent. `ask` can then name one as its `task`. */
  addTasks<Task extends SkillTask>(added: NewTasks<Task>): void;
  /** Refuses later calls, waits for those that are running, and frees everything. */
  close(): Promise<void>;
}

const preambleSchema = z.object({
  earlier: z.array(z.object({ question: z.string(), answer: z.string() })).default([]),
  system: z.string().optional(),
});

async function pose(
  { definition, workload }: OpenAgent,
  asked: Values & { question: string },
  earlier: Exchange[],
): Promise<PosedQuestion> {
  if (workload.pose) return workload.pose({ ...asked, earlier });
  const { environment } = workload;
  if (!environment) throw new InputError(`${definition.name} has no environment in which to be asked.`);
  return { environment: (context) => environment({ id: "", type: "", ...asked }, context) };
}

/** An open agent that answers with `policy`, and owns both. `readRequest` checks what `ask` is given beside the question. */
export function runAgent(
  agent: OpenAgent,
  policy: Policy,
  readRequest: (given: Values) => Values,
): RunningAgent {
  const { definition, options, workload } = agent;
  const player = episodePlayer({ policy });
  const running = new Set<Promise<unknown>>();
  let closing: Promise<void> | undefined;

  function requireOpen(): void {
    if (closing) throw new InputError("This agent is closed. Load it again to go on.");
  }
  async function track<Result>(work: () => Promise<Result>): Promise<Result> {
    requireOpen();
    const promise = work();
    running.add(promise);
    return promise.finally(() => running.delete(promise));
  }
  function refuse(what: string): never {
    throw new InputError(`${definition.name} takes no ${what}.`);
  }

  async function ask({ question, signal, ...given }: Values & Question): Promise<Answer> {
    if (typeof question !== "string" || question.trim() === "")
      throw new InputError("The question is empty. Give it as text.");
    const { system, earlier: all } = parseOptions(preambleSchema, given);
    const earlier = relevantExchanges(all);
    const posed = await pose(
      agent,
      { ...readRequest(omit(given, ["earlier", "system"])), question },
      earlier,
    );
    const episode = await player.play({
      task: { question },
      environment: async (_, context) => withPreamble(await posed.environment(context), { system, earlier }),
      maxTokens: options.maxTokens,
      maxTurns: workload.maxTurns,
      timeout: options.timeout,
      signal,
    });
    const { answer, turns, prompt, otherSequences = [] } = episode;
    const mask = [episode, ...otherSequences].flatMap((sequence) => sequence.mask);
    const usage = { promptTokens: mask.length - sum(mask), completionTokens: sum(mask) };
    return { answer, sources: posed.sources?.(episode) ?? [], turns, prompt, usage };
  }

  async function close(): Promise<void> {
    await Promise.allSettled(running);
    await player.close();
    policy.dispose();
    await workload.close?.();
  }

  return {
    name: definition.name,
    ask: (request) => track(() => ask(request)),
    addMessages: (added) => track(async () => (workload.histories ?? refuse("messages")).add(added)),
    forgetMessages: ({ conversation }) => (workload.histories ?? refuse("messages")).forget(conversation),
    addTasks(added) {
      requireOpen();
      (workload.addTasks ?? refuse("new tasks"))(added);
    },
    close: () => (closing ??= close()),
  };
}

/** A running agent, with what it was made of. */
export interface LoadedAgent extends OpenAgent {
  agent: RunningAgent;
  policy: Policy;
}
