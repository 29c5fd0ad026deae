export { python } from "./python/python.js";
export { type AppWorldServers, appWorldServers } from "./server/app-world-servers.js";
export { appWorldTasks } from "./server/app-world-tasks.js";
export type { AppWorldServersOptions } from "./server/server-settings.js";
export { type AppTasksOptions, appTasks, findAppTask } from "./world/app-tasks.js";
export type { AppTask } from "./world/draw-cases.js";
export { openAppWorld } from "./world/open-app-world.js";
export { type ReferenceSolution, referenceSolution, repairedSolution } from "./world/reference-solution.js";
