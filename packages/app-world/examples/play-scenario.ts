// Plays the three tasks of a scenario with one skill, and prints what happened as JSON.
import { appTasks, openAppWorld, referenceSolution } from "@proj/app-world";

const episodes = [];
for (const task of appTasks({ split: "train", seed: 7 }).filter(({ scenario }) => scenario === "payFriend")) {
  const { lookup, skill, call } = referenceSolution(task);
  const world = await openAppWorld(task);
  try {
    const docs = await world.execute(lookup);
    await world.execute(`${skill}\n${call}`);
    episodes.push({ instruction: task.instruction, docs: docs.output, call, ...(await world.check()) });
  } finally {
    await world.close();
  }
}
console.log(JSON.stringify(episodes, null, 2));
