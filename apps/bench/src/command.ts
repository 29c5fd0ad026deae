import type { Cluster } from "@proj/cluster";
import type { Pipeline } from "./pipelines/pipeline.js";
import type { Settings } from "./settings/settings.js";
import type { Terminal } from "./terminal/terminal.js";

export interface Context {
  settings: Settings;
  /** The command's positional arguments. */
  args: string[];
  terminal: Terminal;
  /** Ctrl-C. */
  signal: AbortSignal;
  /** The one whose defaults the settings include. */
  pipeline?: Pipeline;
  /** With `--cluster`. */
  cluster?: Cluster;
  /** On a worker, the folders of the tiny models that its run has sent, by their names in the cache. */
  lentModels?: ReadonlyMap<string, string>;
}

export type ClusterContext = Context & Required<Pick<Context, "cluster" | "pipeline">>;

export function isOnCluster(context: Context): context is ClusterContext {
  return context.cluster !== undefined && context.pipeline !== undefined;
}

/** A command's result twice over: for `--json`, and for a person. */
export interface Report {
  json: object;
  text: string;
  exitCode?: number;
}
