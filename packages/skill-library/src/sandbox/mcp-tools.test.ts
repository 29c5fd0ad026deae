import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { McpServer } from "@modelcontextprotocol/server";
import { expect, it } from "vitest";
import { z } from "zod";
import { mcpTools } from "./mcp-tools.js";
import { toolWorld } from "./tool-world.js";

const saying = (text) => ({ content: [{ type: "text", text }] });

async function shop() {
  const server = new McpServer({ name: "shop", version: "1" });
  const basket = [];
  const item = z.object({ note: z.string().optional(), name: z.string() });
  server.registerTool(
    "add-item",
    { description: "Puts one\n in the basket", inputSchema: item },
    ({ name }) => {
      basket.push(name);
      return saying(JSON.stringify(basket));
    },
  );
  server.registerTool("total", { outputSchema: z.object({ sum: z.number() }) }, () => ({
    ...saying("Some money"),
    structuredContent: { sum: 4 * basket.length },
  }));
  server.registerTool("delete", {}, () => ({ ...saying("The basket is locked."), isError: true }));
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "test", version: "1" });
  await Promise.all([server.connect(far), client.connect(near)]);
  return { client, basket, server };
}

it("lets the agent's code call a server's tools, and closes with the episode", async () => {
  const { client, basket, server } = await shop();
  const tools = await mcpTools({ client });
  const world = await toolWorld({ tools, check: () => basket[0] === "tea", close: () => client.close() });
  expect(world.guide.split("\n").slice(0, 3)).toEqual([
    "await add_item(name: string, note?: string) // Puts one in the basket",
    "await total()",
    "await _delete()",
  ]);
  const printed = await world.execute(
    'console.log((await add_item("tea")).length, (await total()).sum); done()',
  );
  expect(printed).toEqual({ output: "1 4", failed: false });
  expect(await world.execute("await _delete()")).toEqual({
    output: expect.stringContaining("is locked"),
    failed: true,
  });
  expect((await world.check()).success).toBe(true);
  await world.close();
  expect(server.isConnected()).toBe(false);
});

it("gives only the named tools, and refuses a name that the server lacks", async () => {
  const { client } = await shop();
  expect(Object.keys(await mcpTools({ client, only: ["total"] }))).toEqual(["total"]);
  await expect(mcpTools({ client, only: ["sum"] })).rejects.toThrow(
    'no tool "sum". Choose from add-item, total, delete',
  );
  await client.close();
});

it("reads every page of tools, and refuses two that would share a name", async () => {
  const page = (name, nextCursor) => ({ tools: [{ name, inputSchema: { type: "object" } }], nextCursor });
  const client = { listTools: async (request) => (request ? page("a.b") : page("a-b", "next")) };
  await expect(mcpTools({ client })).rejects.toThrow("would be called a_b");
});
