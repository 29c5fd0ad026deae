// The processor time for a new app world and shell, and resident memory over many episodes of the reference solutions.
//
//   npm run setup && node tools/world-cost.mjs [EPISODES]
import { appTasks, openAppWorld, referenceSolution } from "../packages/app-world/dist/index.js";

const ROWS = 10;
const episodes = Number(process.argv[2] ?? 10_000);
if (!Number.isInteger(episodes / ROWS) || episodes < ROWS) {
  console.error(`EPISODES must be a multiple of ${ROWS}, but it is ${process.argv[2]}.`);
  process.exit(2);
}

/** Processor time of all threads, which other work on the machine disturbs less than it does the clock. */
function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function* freshTasks() {
  for (let seed = 0; ; seed++) yield* appTasks({ split: "train", seed });
}

async function play(task) {
  const { lookup, skill, call } = referenceSolution(task);
  const start = cpuMs();
  const world = await openAppWorld(task);
  const data = cpuMs() - start;
  // The shell starts on its first turn.
  await world.execute("0");
  const open = cpuMs() - start;
  await world.execute(lookup);
  await world.execute(`${skill}\n${call}`);
  const { success } = await world.check();
  await world.close();
  if (!success) throw new Error(`The reference solution failed ${task.id}.`);
  return { data, open, whole: cpuMs() - start };
}

const mean = (times, key) => times.reduce((sum, time) => sum + time[key], 0) / times.length;

const tasks = freshTasks();
console.log("| Episodes | New world, ms | With its shell, ms | Whole episode, ms | Resident MB |");
console.log("|---|---|---|---|---|");
for (let row = 1; row <= ROWS; row++) {
  const times = [];
  while (times.length < episodes / ROWS) times.push(await play(tasks.next().value));
  const figures = [
    ...["data", "open", "whole"].map((key) => mean(times, key)),
    process.memoryUsage.rss() / 2 ** 20,
  ];
  console.log(`| ${row * times.length} | ${figures.map((figure) => figure.toFixed(1)).join(" | ")} |`);
}
