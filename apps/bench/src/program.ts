import { Command, Option } from "commander";
import manifest from "../package.json" with { type: "json" };
import type { Context } from "./command.js";
import { COMMANDS, DATA_COMMANDS, type Definition } from "./command-table.js";
import { readSettings } from "./settings/read-settings.js";
import { flagOf, SETTINGS } from "./settings/settings.js";
import type { Terminal } from "./terminal/terminal.js";

function define(
  parent: Command,
  { usage, summary, settings: own, spreads, load }: Definition,
  shared: Pick<Context, "terminal" | "signal">,
): void {
  const names = spreads ? [...own, "cluster" as const] : own;
  const command = parent.command(usage).description(summary);
  for (const name of new Set(names)) {
    const schema = SETTINGS[name];
    const isSwitch = schema.meta()?.flag;
    command.option(isSwitch ? flagOf(name) : `${flagOf(name)} <value>`, schema.description);
    if (isSwitch) command.addOption(new Option(flagOf(name).replace("--", "--no-")).hideHelp());
  }
  if (names.length > 0) command.option("--config <file>", "a YAML or JSON file of these settings; flags win");
  command.action(async () => {
    const settings = await readSettings(command.opts(), names);
    const context = { ...shared, settings, args: command.args };
    const { run } = await load();
    const report = await (spreads && settings.cluster
      ? (await import("./cluster/with-cluster.js")).withCluster(context, run)
      : run(context));
    shared.terminal.print(
      command.optsWithGlobals().json ? JSON.stringify(report.json, null, 2) : report.text,
    );
    process.exitCode = report.exitCode;
  });
}

export function createProgram(terminal: Terminal, signal: AbortSignal): Command {
  const program = new Command("proj-bench")
    .description(manifest.description)
    .version(manifest.version)
    .option("--json", "print one JSON value")
    .option("--debug", "print a stack trace with an error")
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help for the usage.")
    .exitOverride();
  for (const definition of COMMANDS) define(program, definition, { terminal, signal });
  const data = program.command("data").description("look at data files, and download benchmarks");
  for (const definition of DATA_COMMANDS) define(data, definition, { terminal, signal });
  return program;
}
