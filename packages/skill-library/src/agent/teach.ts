import { InputError, type Message, type Teacher } from "@proj/core";
import type { DemonstrationOptions } from "@proj/grpo";
import type { SkillLibrary } from "../library/skill-library.js";
import type { SkillTask } from "../world.js";
import type { Attempt } from "./attempt.js";
import { fenced } from "./protocol.js";
import { type Setting, skillEnvironment } from "./skill-environment.js";

export interface Solution {
  /** A failed try at reading the docs, which a lesson shows before `lookup` and does not imitate. */
  mistakenLookup?: string;
  /** Code that reads the docs that are needed, as a turn of its own. */
  lookup?: string;
  /** Code that fails, and changes nothing. A lesson shows it and its error before `skill`, and imitates only the repair. */
  mistake?: string;
  /** The source of the function `name`, which serves the whole scenario. */
  skill: string;
  name: string;
  /** Code that calls it for this task, and finishes. */
  call: string;
}

export type Lesson = Omit<DemonstrationOptions, "tokenizer">;

export interface TeachOptions<Task> {
  /** One scenario's. */
  tasks: readonly Task[];
  /** A chat model that plays the agent. */
  teacher?: Teacher;
  /** How often that teacher may play the scenario, at temperatures that rise from 0.05 to 1. 5 by default. */
  tries?: number;
  /** Is played where there is no teacher. */
  solution?: (task: Task) => Solution | Promise<Solution>;
  signal?: AbortSignal;
}

type Player = (messages: Message[]) => Promise<{ action: string; mistake?: true }>;

function scriptedPlayer(solution: Solution, library: SkillLibrary): Player {
  const { mistakenLookup, lookup, mistake, skill, name, call } = solution;
  const stored = library.list().find((known) => known.name === name)?.source;
  let turns: (string | undefined)[] | undefined;
  return async (messages) => {
    const shown = stored !== undefined && messages.some(({ content }) => content.includes(stored));
    turns ??= shown ? [call] : [mistakenLookup, lookup, mistake, `${skill}\n${call}`].filter(Boolean);
    const code = turns.shift() ?? "";
    return {
      action: fenced(library.language.name, code),
      ...([mistakenLookup, mistake].includes(code) && { mistake: true }),
    };
  };
}

/** Plays one task, and gives it as a lesson if it was solved. */
async function playLesson<Task extends SkillTask>(
  setting: Setting<Task>,
  {
    task,
    library,
    player,
    signal,
  }: { task: Task; library: SkillLibrary; player: Player; signal?: AbortSignal },
): Promise<Lesson | undefined> {
  const environment = await skillEnvironment(setting, task, library, signal);
  try {
    const prompt = (await environment.start()) as { messages: Message[] };
    const turns: Lesson["turns"][number][] = [];
    let { messages } = prompt;
    for (;;) {
      signal?.throwIfAborted();
      const turn = await player(messages);
      const { action } = turn;
      const outcome = await environment.step({ text: action, truncated: false });
      if ("done" in outcome) {
        const { success, noCode, written } = outcome.info as Attempt;
        library.add(written);
        return success && !noCode ? { prompt, turns: [...turns, turn] } : undefined;
      }
      const observation = outcome.observation as { messages: Message[] };
      turns.push({ ...turn, observation });
      messages = [...messages, { role: "assistant", content: action }, ...observation.messages];
    }
  } finally {
    await environment.close?.();
  }
}

/** Rejection sampling, as in the paper: a play of the scenario is kept, up to its first failure, if two tasks were solved. */
export async function teachScenario<Task extends SkillTask>(
  setting: Setting<Task>,
  newLibrary: () => SkillLibrary,
  { tasks, teacher, solution, tries = 5, signal }: TeachOptions<Task>,
): Promise<Lesson[]> {
  for (let attempt = 0; attempt < (teacher ? tries : 1); attempt++) {
    const temperature = 0.05 + (0.95 * attempt) / Math.max(1, tries - 1);
    const library = newLibrary();
    const playerOf = async (task: Task): Promise<Player> => {
      if (teacher)
        return async (messages) => ({ action: (await teacher(messages, { temperature, signal })).trim() });
      if (solution)
        return scriptedPlayer(await setting.calls.wait("solution", task, solution(task), signal), library);
      throw new InputError("There is nothing to demonstrate from. Give a teacher or a solution.");
    };
    const lessons: Lesson[] = [];
    for (const task of tasks) {
      const lesson = await playLesson(setting, { task, library, player: await playerOf(task), signal });
      if (!lesson) break;
      lessons.push(lesson);
    }
    if (lessons.length >= Math.min(2, tasks.length)) return lessons;
  }
  return [];
}
