// Empty servers on loopback, each of which lives as long as the work that it is started for.
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import getPort from "get-port";
import { programOf, USER_ENV } from "./run.mjs";

const HOST = "127.0.0.1";

async function withServer({ program, args, cwd, ready }, work) {
  const server = spawn(program, args, { cwd, env: USER_ENV, stdio: ["ignore", "pipe", "inherit"] });
  try {
    let log = "";
    await new Promise((resolve, reject) => {
      server.on("error", (error) => reject(new Error(`${program} did not start: ${error.message}`)));
      server.on("exit", () => reject(new Error(`${program} ended:\n${log}`)));
      server.stdout.on("data", (data) => {
        log += data;
        if (log.includes(ready)) resolve();
      });
    });
    return await work();
  } finally {
    server.kill();
  }
}

export async function withRedis(cwd, work) {
  const port = await getPort({ host: HOST });
  const args = ["--bind", HOST, "--port", String(port), "--save", ""];
  const server = { program: "redis-server", args, cwd, ready: "Ready to accept connections" };
  return withServer(server, () => work(`redis://${HOST}:${port}`));
}

/** A Verdaccio, which takes any token and passes nothing on. */
export async function withRegistry(cwd, work) {
  const address = `${HOST}:${await getPort({ host: HOST })}`;
  const config = {
    storage: "storage",
    auth: { htpasswd: { file: "htpasswd" } },
    packages: { "**": { access: "$all", publish: "$all" } },
    web: { enable: false },
    log: { type: "stdout", level: "warn" },
  };
  writeFileSync(join(cwd, "verdaccio.yaml"), JSON.stringify(config));
  const args = ["--config", join(cwd, "verdaccio.yaml"), "--listen", address];
  const server = { program: programOf("verdaccio@6.2.9"), args, cwd, ready: address };
  return withServer(server, () => work(`http://${address}/`));
}
