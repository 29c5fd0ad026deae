// The time for a new app world and shell, and resident memory over many episodes of the reference solutions.
//
//   npm run setup && node tools/world-cost.mjs [EPISODES]
import { appTasks, openAppWorld, referenceSolution } from "../packages/app-world/dist/index.js";

const ROWS = 10;
const episodes = Number(process.argv[2] ?? 10_000);
if (!Number.isInteger(episodes / ROWS) || episodes < ROWS) {
  console.error(`EPISODES must be a multiple of ${ROWS}, but it is ${process.argv[2]}.`);
  process.exit(2);
}

function* freshTasks() {
  for (let seed = 0; ; seed++) yield* appTasks({ split: "train", seed });
}

async function play(task) {
  const { lookup, skill, call } = referenceSolution(task);
  const start = performance.now();
  const world = await openAppWorld(task);
  // A shell might put off some of its work until it first runs.
  await world.execute("0");
  const open = performance.now() - start;
  await world.execute(lookup);
  await world.execute(`${skill}\n${call}`);
  const { success } = await world.check();
  await world.close();
  if (!success) throw new Error(`The reference solution failed ${task.id}.`);
  return { open, whole: performance.now() - start };
}

const median = (times, key) => times.map((time) => time[key]).sort((a, b) => a - b)[times.length >> 1];

const tasks = freshTasks();
console.log(
  "| Episodes | New world and shell, median ms | Whole episode, median ms | Resident MB |\n|---|---|---|---|",
);
for (let row = 1; row <= ROWS; row++) {
  const times = [];
  while (times.length < episodes / ROWS) times.push(await play(tasks.next().value));
  const figures = [median(times, "open"), median(times, "whole"), process.memoryUsage.rss() / 2 ** 20];
  console.log(`| ${row * times.length} | ${figures.map((figure) => figure.toFixed(1)).join(" | ")} |`);
}
