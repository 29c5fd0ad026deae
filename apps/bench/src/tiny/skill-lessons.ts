import { type AppTask, appTasks, openAppWorld, referenceSolution } from "@proj/app-world";
import { type Solution, skillAgent } from "@proj/skill-library";
import type { Lesson } from "../pipelines/pipeline.js";

/** Beyond those of the tasks that it is trained and tested on. */
const FIRST_SEED = 10_000;
const SEEDS = 120;

/** The teacher looks for a stored skill by this name, so it finds none and writes the function again. */
function forgetful(task: AppTask): Solution {
  return { ...referenceSolution(task), name: "" };
}

/** In two scenarios of three, the teacher ignores the skill that it is shown. That habit is left for training to break. */
export async function skillLessons(): Promise<Lesson[]> {
  const agent = skillAgent<AppTask>({ world: openAppWorld });
  const lessons: Lesson[] = [];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
    const tasks = appTasks({ split: "train", seed });
    for (const name of new Set(tasks.map(({ scenario }) => scenario))) {
      const own = tasks.filter(({ scenario }) => scenario === name).slice(0, 2);
      lessons.push(
        ...(await agent.teach({ tasks: own, solution: seed % 3 === 0 ? referenceSolution : forgetful })),
      );
    }
  }
  return lessons;
}
