import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { run, USER_ENV } from "./run.mjs";

const VERDACCIO = "verdaccio@6.2.9";
const MOST_SECONDS = 120;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function untilUp(url, server) {
  for (let waited = 0; waited < MOST_SECONDS && server.exitCode === null; waited++) {
    if ((await fetch(`${url}-/ping`).catch(() => undefined))?.ok) return;
    await setTimeout(1000);
  }
  throw new Error(`Verdaccio did not start at ${url}.`);
}

/** Gives `work` the URL of an empty registry on loopback, which takes any token and passes nothing on. */
export async function withRegistry(folder, work) {
  const url = `http://127.0.0.1:${await freePort()}/`;
  const config = {
    storage: join(folder, "storage"),
    auth: { htpasswd: { file: join(folder, "htpasswd") } },
    packages: { "**": { access: "$all", publish: "$all" } },
    web: { enable: false },
    log: { type: "stdout", level: "error" },
  };
  writeFileSync(join(folder, "verdaccio.yaml"), JSON.stringify(config));
  // Started directly, since npx would not pass on the signal that stops it.
  const program = run(`npx --yes --package ${VERDACCIO} --call 'command -v verdaccio'`, folder).stdout.trim();
  const args = ["--config", "./verdaccio.yaml", "--listen", new URL(url).host];
  const server = spawn(program, args, { cwd: folder, env: USER_ENV, stdio: "inherit" });
  try {
    await untilUp(url, server);
    return await work(url);
  } finally {
    server.kill();
  }
}
