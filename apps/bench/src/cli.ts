#!/usr/bin/env node
import { inspect } from "node:util";
import { CommanderError } from "commander";
import { createProgram } from "./program.js";
import { Terminal } from "./terminal/terminal.js";

/**
 * A second signal this soon after the first is ignored, since a package manager forwards the Ctrl-C that this
 * process also got directly.
 */
const REPEATED_SIGNAL_MS = 1000;

const terminal = new Terminal();
const interrupt = new AbortController();
let interruptedAt = 0;
for (const name of ["SIGINT", "SIGTERM"]) {
  process.on(name, () => {
    if (interrupt.signal.aborted) {
      if (performance.now() - interruptedAt > REPEATED_SIGNAL_MS) process.exit(1);
      return;
    }
    interruptedAt = performance.now();
    terminal.note("Stopping. Press Ctrl-C again to stop at once.");
    interrupt.abort();
  });
}
process.removeAllListeners("warning").on("warning", ({ message }) => terminal.warnOnce(message));
// A reader that has left, such as `head`, is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

const words = process.argv.slice(2);
const program = await createProgram(words, terminal, interrupt.signal);
try {
  await program.parseAsync(words, { from: "user" });
} catch (thrown) {
  terminal.endBar();
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    const message = error.name === "AbortError" ? "Stopped." : `error: ${error.message}`;
    terminal.note(program.opts().debug ? inspect(error) : message);
    process.exitCode = error.name === "InputError" ? 2 : 1;
  }
}
// A user's module may have left a timer or a pool open. Output is flushed first, and warnings come on the next tick.
setImmediate(() => process.stderr.write("", () => process.stdout.write("", () => process.exit())));
