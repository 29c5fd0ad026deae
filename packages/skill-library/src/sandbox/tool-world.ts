import { InputError } from "@proj/core";
import { z } from "zod";
import type { Verdict, World } from "../world.js";
import { sandboxWorld } from "./sandbox-world.js";
import type { Functions, ShellOptions } from "./shell.js";
import { type Checked, readParameters } from "./tool-parameters.js";

/** A function that the agent's code may call. It is made by `tool`, or by the AI SDK's. */
export interface Tool {
  description?: string;
  parameters?: object;
  run?(args: never): unknown;
  /** `inputSchema` and `execute` are the AI SDK's names for `parameters` and `run`. */
  inputSchema?: object;
  execute?(args: never, options: never): unknown;
}

type Arguments<Parameters> = Parameters extends { "~standard": { types?: { output: infer Output } } }
  ? Output
  : Parameters extends z.ZodRawShape
    ? z.output<z.ZodObject<Parameters>>
    : Record<string, unknown>;

/**
 * `parameters` is a zod schema for each name, or the schema of an object. The agent passes them in their order, and
 * `run` gets them checked and by name.
 */
export function tool<Parameters extends object>(definition: {
  description: string;
  parameters: Parameters;
  run(args: Arguments<Parameters>): unknown;
}): Tool {
  return definition;
}

export interface ToolWorldOptions extends Pick<ShellOptions, "limits"> {
  /** By the name that the code calls. Make them anew for each world, so that episodes share no state. */
  tools: Record<string, Tool>;
  /** Judges the final state, and what the agent passed to `done`. */
  check(answer: unknown): boolean | Verdict | Promise<boolean | Verdict>;
  /** Frees what the tools hold, such as a server, when the episode has ended or could not begin. */
  close?(): unknown;
}

function typedNames(shape: z.ZodRawShape): string[] {
  return Object.entries(shape).map(([key, schema]) => {
    const json = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
    const optional = z.safeParse(schema, undefined).success ? "?" : "";
    return `${key}${optional}: ${json.enum?.map((choice) => JSON.stringify(choice)).join(" | ") ?? json.type ?? "any"}`;
  });
}

/** The AI SDK lets a tool yield its progress, and takes the last value as the result. */
async function lastOf(values: AsyncIterable<unknown>): Promise<unknown> {
  let last: unknown;
  for await (last of values);
  return last;
}

/** A tool as the guide shows it, and as the code calls it. */
async function openTool(name: string, definition: Tool): Promise<{ line: string; call: Functions[string] }> {
  const run = definition?.run ?? definition?.execute;
  if (typeof run !== "function")
    throw new InputError(
      `The tool "${name}" has no function to call. Give it \`run\`, or the AI SDK's \`execute\`.`,
    );
  const { shape, validate, isAsync } = await readParameters(
    definition.inputSchema ?? definition.parameters ?? {},
    name,
  );
  const keys = Object.keys(shape);
  const waits = isAsync || run.constructor.name.startsWith("Async");
  const signature = `${waits ? "await " : ""}${name}(${typedNames(shape).join(", ")})`;
  let calls = 0;

  function runChecked({ value, issues }: Checked): unknown {
    if (issues) {
      const faults = issues.map(({ path = [], message }) => {
        const place = path.map((part) => String(typeof part === "object" ? part.key : part)).join(".");
        return place ? `${place}: ${message}` : message;
      });
      throw new Error(`${faults.join(". ")}. Call ${signature}.`);
    }
    const result = definition.run
      ? definition.run(value as never)
      : definition.execute?.(value as never, { toolCallId: `${name}-${++calls}`, messages: [] } as never);
    return Symbol.asyncIterator in Object(result) ? lastOf(result as AsyncIterable<unknown>) : result;
  }

  return {
    line: definition.description ? `${signature} // ${definition.description}` : signature,
    call(...args) {
      const given = keys.flatMap((key, i) => (args[i] === undefined ? [] : [[key, args[i]]]));
      const finish = (checked: Checked): unknown =>
        runChecked(
          checked.issues || args.length <= keys.length
            ? checked
            : { issues: [{ message: "Too many arguments" }] },
        );
      const checked = validate(Object.fromEntries(given));
      return checked instanceof Promise ? checked.then(finish) : finish(checked);
    },
  };
}

async function openWorld({ tools, check, limits }: ToolWorldOptions): Promise<World> {
  if ("done" in tools) throw new InputError('A tool is named "done", which ends an episode. Rename it.');
  const opened = await Promise.all(
    Object.entries(tools).map(async ([name, definition]) => ({
      name,
      ...(await openTool(name, definition)),
    })),
  );
  return sandboxWorld({
    guide: [...opened.map(({ line }) => line), "done(answer?) // Ends the task"].join("\n"),
    functions: Object.fromEntries(opened.map(({ name, call }) => [name, call])),
    limits,
    async check(answer) {
      const verdict = await check(answer);
      if (typeof verdict === "boolean") return { success: verdict };
      if (typeof verdict?.success === "boolean") return verdict;
      throw new InputError(`A check gave ${JSON.stringify(verdict)}. Return true, false or { success }.`);
    },
  });
}

/** A world of the user's own tools, whose signatures and descriptions are its guide. */
export async function toolWorld(options: ToolWorldOptions): Promise<World> {
  const world = await openWorld(options).catch(async (error: unknown) => {
    await options.close?.();
    throw error;
  });
  return { ...world, close: () => world.close().finally(options.close) };
}
