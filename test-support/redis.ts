import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import { onTestFinished } from "vitest";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Waits until `holds` gives something, and gives that. The test's own time limit ends a wait in vain. */
export async function until(holds) {
  for (;;) {
    const value = await holds();
    if (value) return value;
    await setTimeout(25);
  }
}

/** A real Redis on loopback that stores nothing, and ends with the test. `tls` names its certificate and key. */
export async function startRedis({ password, tls } = {}) {
  const port = await freePort();
  const listening = tls
    ? [
        "--port",
        0,
        "--tls-port",
        port,
        "--tls-cert-file",
        tls.cert,
        "--tls-key-file",
        tls.key,
        "--tls-auth-clients",
        "no",
      ]
    : ["--port", port];
  const flags = [
    ...listening,
    "--bind",
    "127.0.0.1",
    "--save",
    "",
    ...(password ? ["--requirepass", password] : []),
  ];
  let server = null;
  async function start() {
    server = spawn("redis-server", flags.map(String));
    let log = "";
    await new Promise((resolve, reject) => {
      server.on("error", reject).on("exit", () => reject(new Error(log)));
      server.stdout.on("data", (data) => {
        log += data;
        if (log.includes("Ready to accept connections")) resolve();
      });
    });
  }
  onTestFinished(() => server.kill("SIGKILL"));
  await start();
  return {
    url: `${tls ? "rediss" : "redis"}://${password ? `:${encodeURIComponent(password)}@` : ""}127.0.0.1:${port}`,
    start,
    async stop() {
      server.kill("SIGKILL");
      await once(server, "exit");
    },
    ask: (...command) =>
      execFileSync("redis-cli", ["-p", String(port), ...command], {
        encoding: "utf8",
        env: { ...process.env, ...(password && { REDISCLI_AUTH: password }) },
      }).trim(),
  };
}
