import { type AppTask, appTasks, openAppWorld, referenceSolution } from "@proj/app-world";
import { type Solution, skillAgent } from "@proj/skill-library";
import type { Lesson, TinyRecipe } from "../../context/context.js";

/** Pretraining uses seeds from here on, clear of the seeds of the training and test tasks. */
const FIRST_SEED = 10_000;
const PLAYED_SEEDS = 120;
const DRILLED_SEEDS = 400;

/** The teacher looks for a stored skill by this name, so it finds none and writes the function again. */
function forgetful(task: AppTask): Solution {
  return { ...referenceSolution(task), name: "" };
}

/** From whole episodes alone, the model never learns to copy a task's details into its call. */
function drill(task: AppTask): Lesson {
  return { prompt: `Task: ${task.instruction}`, turns: [{ action: referenceSolution(task).call }] };
}

/** In two scenarios of three, the teacher ignores the skill that it is shown. That habit is left for training to break. */
async function skillLessons(): Promise<Lesson[]> {
  const agent = skillAgent<AppTask>({ world: openAppWorld });
  const lessons: Lesson[] = [];
  for (let i = 0; i < DRILLED_SEEDS; i++) {
    const tasks = appTasks({ split: "train", seed: FIRST_SEED + i });
    lessons.push(...tasks.map(drill));
    if (i >= PLAYED_SEEDS) continue;
    const solution = i % 3 === 0 ? referenceSolution : forgetful;
    for (const name of new Set(tasks.map(({ scenario }) => scenario))) {
      const own = tasks.filter(({ scenario }) => scenario === name).slice(0, 2);
      lessons.push(...(await agent.teach({ tasks: own, solution })));
    }
  }
  return lessons;
}

export const tinyRecipe: TinyRecipe = { version: 1, lessons: skillLessons };
