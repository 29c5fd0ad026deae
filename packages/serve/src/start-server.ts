import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { InputError } from "@proj/core";
import type { ChatHandler } from "./chat-handler.js";

/** After the last reply, clients have this long to read it. */
const READING_MS = 2000;
/** Longer than clients keep an idle connection, so that none is closed just as it is used again. */
const KEEP_ALIVE_MS = 65_000;

/** Runs a handler on Node's HTTP server. `close` drains the handler, and then lets the clients read what it wrote. */
export async function startServer(
  handler: ((request: Request) => Promise<Response>) & Partial<Pick<ChatHandler, "drain">>,
  { port, host }: { port: number; host: string },
): Promise<{ origin: string; close(): Promise<void> }> {
  const listener = getRequestListener((request) => handler(request), { overrideGlobalObjects: false });
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, listener);
  await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EADDRINUSE" ? "it is in use" : error.message;
    throw new InputError(
      `Cannot listen on port ${port} of ${host}: ${cause}. Choose another \`port\` or \`host\`.`,
    );
  });
  let closing: Promise<void> | undefined;
  async function close(): Promise<void> {
    const closed = once(server.close(), "close");
    await handler.drain?.();
    const sweep = setInterval(() => server.closeIdleConnections(), 10);
    const limit = setTimeout(() => server.closeAllConnections(), READING_MS);
    await closed;
    clearInterval(sweep);
    clearTimeout(limit);
  }
  return {
    origin: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    close: () => (closing ??= close()),
  };
}
