import type { Episode, EvaluateOptions } from "@proj/grpo";
import type { SkillLibrary } from "../library/skill-library.js";
import type { SkillTask } from "../world.js";
import { attemptOf } from "./attempt.js";
import { scenariosOf } from "./scenarios.js";
import { type Setting, skillEnvironment } from "./skill-environment.js";

export type EvaluateSkillsOptions<Task> = Pick<
  EvaluateOptions<Task>,
  "policy" | "tasks" | "maxTokens" | "temperature" | "seed" | "signal" | "timeout" | "onProgress"
>;

export interface SkillEvaluation {
  /** Both are in the tasks' order. `scoresOf` says what each score is. */
  episodes: Episode[];
  scores: Record<string, number>[];
  library: SkillLibrary;
}

/** A task has only the scores that apply to it, so the mean of each is the paper's metric. */
function scoresOf(episode: Episode, scenario: Episode[]): Record<string, number> {
  const { success, shown, used } = attemptOf(episode);
  const [steps, tokens] = [episode.turns.length, episode.mask.filter(Boolean).length];
  const skillUsage = Number(used.length > 0);
  const isFirst = episode === scenario[0];
  return {
    tgc: Number(success),
    // A scenario is one observation, however many tasks it has.
    ...(isFirst && { sgc: Number(scenario.every((other) => attemptOf(other).success)) }),
    steps,
    tokens,
    ...(shown.length > 0 && { skillUsage }),
    ...(used.length > 0 && { successWithSkills: Number(success) }),
    ...(success && !isFirst && { laterSkillUsage: skillUsage, laterSteps: steps, laterTokens: tokens }),
  };
}

/** Plays every scenario's first task, then every second one, and so on. The library grows between those waves. */
export async function evaluateSkills<Task extends SkillTask>(
  setting: Setting<Task>,
  library: SkillLibrary,
  { tasks, onProgress, ...options }: EvaluateSkillsOptions<Task>,
): Promise<SkillEvaluation> {
  // Only here, so that the library and the sandbox load without TensorFlow.js.
  const { evaluate } = await import("@proj/grpo");
  const scenarios = scenariosOf(tasks);
  const played = new Map<Task, Episode>();
  for (let position = 0; played.size < tasks.length; position++) {
    const wave = scenarios.flatMap((scenario) => scenario.slice(position, position + 1));
    const episodes = await evaluate({
      ...options,
      tasks: wave,
      maxTurns: setting.maxTurns,
      environment: (task, { signal }) => skillEnvironment(setting, task, library, signal),
      onProgress: ({ done }) => onProgress?.({ done: played.size + done, total: tasks.length }),
    });
    for (const [i, episode] of episodes.entries()) {
      played.set(wave[i] as Task, episode);
      library.add(attemptOf(episode).written);
    }
  }

  const episodeOf = (task: Task): Episode => played.get(task) as Episode;
  const byScenario = new Map(scenarios.map((scenario) => [scenario[0]?.scenario, scenario.map(episodeOf)]));
  return {
    episodes: tasks.map(episodeOf),
    scores: tasks.map((task) => scoresOf(episodeOf(task), byScenario.get(task.scenario) as Episode[])),
    library,
  };
}
