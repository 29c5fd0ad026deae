export { type AppTasksOptions, appTasks, findAppTask } from "./world/app-tasks.js";
export type { AppTask } from "./world/draw-cases.js";
export { openAppWorld } from "./world/open-app-world.js";
export { type ReferenceSolution, referenceSolution } from "./world/reference-solution.js";
