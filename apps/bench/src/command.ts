import type { Settings } from "./settings/settings.js";
import type { Terminal } from "./terminal/terminal.js";

export interface Context {
  settings: Settings;
  /** The command's positional arguments. */
  args: string[];
  terminal: Terminal;
  /** Ctrl-C. */
  signal: AbortSignal;
}

/** A command's result twice over: for `--json`, and for a person. */
export interface Report {
  json: object;
  text: string;
  exitCode?: number;
}
