import { InputError } from "@proj/core";
import { parseOrFault } from "../parse-script.js";
import type { Tool } from "./tool-world.js";

interface McpTool {
  name: string;
  description?: string;
  inputSchema: { properties?: object; required?: string[] };
}

interface McpResult {
  content?: { type: string; text?: string; resource?: { text?: string } }[];
  structuredContent?: unknown;
  isError?: boolean;
}

/** A connected `Client` of the Model Context Protocol's TypeScript SDK, of version 1 or 2. */
export interface McpClient {
  listTools(request?: { cursor?: string }): Promise<{ tools: McpTool[]; nextCursor?: string }>;
  callTool(request: { name: string; arguments?: Record<string, unknown> }): Promise<unknown>;
}

export interface McpToolsOptions {
  client: McpClient;
  /** The server's names of the tools that the agent may call. By default it may call them all. */
  only?: readonly string[];
}

async function listAll(client: McpClient): Promise<McpTool[]> {
  const all: McpTool[] = [];
  const cursors = new Set<string | undefined>();
  for (let cursor: string | undefined; !cursors.has(cursor); ) {
    cursors.add(cursor);
    const page = await client.listTools(cursor === undefined ? undefined : { cursor });
    all.push(...page.tools);
    cursor = page.nextCursor;
  }
  return all;
}

/** "get-price" is `get_price`, and "delete" is `_delete`. */
function callableName(name: string): string {
  const plain = name.replace(/[^\w$]/g, "_");
  const isTaken = plain === "done" || !parseOrFault(`async () => { let ${plain} }`).program;
  return isTaken ? `_${plain}` : plain;
}

/** The agent passes arguments by their place, so those that it may leave out go last. */
function requiredFirst(schema: McpTool["inputSchema"]): object {
  const isOptional = ([name]: [string, unknown]): number => Number(!schema.required?.includes(name));
  const fields = Object.entries(schema.properties ?? {}).sort((a, b) => isOptional(a) - isOptional(b));
  return { ...schema, properties: Object.fromEntries(fields) };
}

/** Many servers send JSON as text, which the agent's code wants as a value. */
function valueIn({ content = [], structuredContent, isError }: McpResult): unknown {
  const text = content.map((part) => part.text ?? part.resource?.text ?? `[${part.type}]`).join("\n");
  if (isError) throw new Error(text || "The tool failed.");
  if (structuredContent !== undefined) return structuredContent;
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** A server's tools, for `toolWorld`. What one reports as an error is thrown in the agent's code. */
export async function mcpTools({ client, only }: McpToolsOptions): Promise<Record<string, Tool>> {
  const listed = await listAll(client);
  const missing = only?.find((wanted) => !listed.some(({ name }) => name === wanted));
  if (missing !== undefined)
    throw new InputError(
      `The MCP server has no tool "${missing}". Choose from ${listed.map(({ name }) => name).join(", ")}.`,
    );
  const tools = new Map<string, Tool>();
  for (const { name, description, inputSchema } of listed.filter(
    ({ name }) => only?.includes(name) ?? true,
  )) {
    const called = callableName(name);
    if (tools.has(called))
      throw new InputError(
        `Two of the MCP server's tools would be called ${called}. Choose one with \`only\`.`,
      );
    tools.set(called, {
      description: description?.replace(/\s+/g, " ").trim(),
      parameters: requiredFirst(inputSchema),
      run: async (args: Record<string, unknown>) =>
        valueIn((await client.callTool({ name, arguments: args })) as McpResult),
    });
  }
  return Object.fromEntries(tools);
}
