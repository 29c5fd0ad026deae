// Compares the last section of docs/cli.md with the options' declarations. With --write it rewrites that section.
//
//   node --import tsx tools/option-docs.mjs [--write]
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { UNLISTED } from "../apps/bench/src/commands/command.ts";
import { COMMANDS, DATA_COMMANDS } from "../apps/bench/src/commands/command-table.ts";
import { groupsOf, merged } from "../apps/bench/src/flags.ts";
import { flagOf } from "../apps/bench/src/terminal/terminal.ts";
import { AGENTS } from "../packages/agents/src/index.ts";
import { describeOption, omit } from "../packages/core/src/index.ts";
import { ROOT } from "./workspace.mjs";

const HEADING = "## Options\n";
const code = (text) => `\`${text}\``;
const shown = (value) => (typeof value === "boolean" ? (value ? "on" : "off") : String(value ?? ""));

function table(shape, defaultOf = (_, fallback) => shown(fallback)) {
  const rows = Object.entries(shape).map(([name, schema]) => {
    const { help, kind, fallback } = describeOption(schema);
    if (kind !== "prompts") return `| ${code(flagOf(name))} | ${defaultOf(name, fallback)} | ${help} |`;
    return `| ${code(name)}, in a config file | | ${help}: ${Object.keys(fallback).map(code).join(", ")} |`;
  });
  return ["| Flag | Default | Meaning |", "|---|---|---|", ...rows].join("\n");
}

function withAgentsDefaults(name, fallback) {
  const own = AGENTS.filter(({ defaults }) => name in defaults);
  const parts = [shown(fallback), ...own.map((agent) => `${agent.name} ${shown(agent.defaults[name])}`)];
  return parts.filter(Boolean).join("; ");
}

function agentSection({ name, defaults, options = {}, trainingOptions = {}, requestOptions = {} }) {
  const ownTable = (shape) => table(shape, (option, fallback) => shown(defaults[option] ?? fallback));
  const only = (shape, commands) =>
    Object.keys(shape).length > 0 ? [`Only for ${commands}:`, ownTable(shape)] : [];
  return [
    `### ${code(name)}`,
    ...(Object.keys(options).length > 0 ? [ownTable(options)] : []),
    ...only(trainingOptions, "`train` and `study`"),
    ...only(requestOptions, "`ask`"),
  ];
}

/** A command's options that no earlier command has described, and the names of the others. */
async function commandSection({ usage, load }, described) {
  const [name] = usage.split(" ");
  const shape = merged(omit(groupsOf(await load(), []), [UNLISTED]));
  const keyOf = (option) => `${option} ${describeOption(shape[option]).help}`;
  const known = Object.keys(shape).filter((option) => described.has(keyOf(option)));
  const fresh = omit(shape, known);
  for (const option of Object.keys(fresh)) described.add(keyOf(option));
  if (Object.keys(shape).length === 0) return [];
  const hasFresh = Object.keys(fresh).length > 0;
  return [
    `### ${code(DATA_COMMANDS.some((entry) => entry.usage === usage) ? `data ${name}` : name)}`,
    ...(hasFresh ? [table(fresh, name === "train" ? withAgentsDefaults : undefined)] : []),
    ...(known.length > 0
      ? [`${hasFresh ? "Also, as" : "As"} above: ${known.map(flagOf).map(code).join(", ")}.`]
      : []),
  ];
}

const parts = [
  "`npm run api` writes this section from the options' declarations. `quickstart` takes those of `train memory-qa`.",
];
const described = new Set();
for (const entry of [...COMMANDS.filter(({ usage }) => usage !== "quickstart"), ...DATA_COMMANDS])
  parts.push(...(await commandSection(entry, described)));
parts.push("## Each pipeline's own options", ...AGENTS.flatMap(agentSection));

const path = join(ROOT, "docs/cli.md");
const kept = readFileSync(path, "utf8");
const fresh = `${kept.slice(0, kept.indexOf(HEADING))}${HEADING}\n${parts.join("\n\n")}\n`;
if (parseArgs({ options: { write: { type: "boolean" } } }).values.write) writeFileSync(path, fresh);
else if (fresh !== kept) {
  console.error("docs/cli.md differs from the options' declarations. Run: npm run api");
  process.exitCode = 1;
}
