import type { ProgressEvent } from "@proj/agents/terminal";
import type { OptionShape } from "@proj/core";
import type { Terminal } from "../terminal/terminal.js";

/** A command's options, under the headings of its help. */
export type OptionGroups = Record<string, OptionShape>;

/**
 * The heading for other agents' options, which help leaves out. They are still parsed, so that the library's
 * error can name the agent that they belong to.
 */
export const UNLISTED = "unlisted";

export interface Invocation {
  /** What the user set, by flag or in the config file. */
  given: Record<string, unknown>;
  /** The command's positional arguments. */
  args: string[];
  terminal: Terminal;
  /** Whether stdout is kept for one JSON value. */
  isJson: boolean;
  /** What every library call takes: Ctrl-C, and the terminal's progress. */
  call: { signal: AbortSignal; onProgress(event: ProgressEvent): void };
}

/** A command's result twice over: for `--json`, and for a person. */
export interface Report {
  json: object;
  /** Is absent where the command has printed as it went. */
  text?: string;
  exitCode?: number;
}

/** What each file of this folder exports. */
export interface CommandModule {
  /** A function is given the words of the command line, among which an agent may be named. */
  options?: OptionGroups | ((words: string[]) => OptionGroups);
  run(invocation: Invocation): Promise<Report>;
}
