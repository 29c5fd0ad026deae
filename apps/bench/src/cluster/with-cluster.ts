import { connectCluster, type Notice } from "@proj/cluster";
import type { Context, Report } from "../command.js";
import type { Terminal } from "../terminal/terminal.js";

export function showNotices(terminal: Terminal): (notice: Notice) => void {
  return ({ type, message }) => (type === "warning" ? terminal.warn(message) : terminal.note(message));
}

/** Connects before any slow work. The command never sees the address, so it cannot store or show the password. */
export async function withCluster(
  context: Context,
  run: (context: Context) => Promise<Report>,
): Promise<Report> {
  const { cluster: url, ...settings } = context.settings;
  const cluster = await connectCluster({ url: url as string, onProgress: showNotices(context.terminal) });
  try {
    return await run({ ...context, settings, cluster });
  } finally {
    await cluster.close();
  }
}
