import { spawn } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { ROOT } from "#test-support";
import { connectCluster, runWorker } from "./index.js";

/** A connection that ends with the test. `notices` gathers what it is told. */
export async function connect(url, options) {
  const notices = [];
  const cluster = await connectCluster({
    url,
    onProgress: ({ message }) => notices.push(message),
    ...options,
  });
  onTestFinished(() => cluster.close());
  return { cluster, notices };
}

/** A worker in this process. It leaves when the test ends, or when the function that it gives is called. */
export function startWorker(url, services) {
  const leaving = new AbortController();
  const working = runWorker({ url, services, signal: leaving.signal, onProgress() {} });
  const leave = () => {
    leaving.abort();
    return working;
  };
  onTestFinished(leave);
  return leave;
}

const SPINNER = `import { runWorker } from "${pathToFileURL(join(ROOT, "packages/cluster/dist/index.js"))}";
import { writeSync } from "node:fs";
async function spin({ milliseconds }) {
  writeSync(1, "began\\n");
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
  writeSync(1, "ended\\n");
  return process.pid;
}
await runWorker({ url: process.argv[1], services: { spinner: async () => ({ jobs: { spin } }) } });`;

/** A worker in a process of its own, whose one job blocks the main thread for a while, and gives the process's id. */
export function startSpinner(url) {
  const child = spawn(process.execPath, ["--input-type=module", "-e", SPINNER, url], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => child.kill("SIGKILL"));
  const spinner = { child, log: [] };
  child.stdout.on("data", (data) => spinner.log.push(...String(data).trim().split("\n")));
  return spinner;
}
