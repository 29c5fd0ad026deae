import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { z } from "zod";

const REQUESTS = JSON.parse(
  readFileSync(new URL("../../../../fixtures/appworld/requests.json", import.meta.url), "utf8"),
);

type Body = Record<string, unknown>;

const SUPERVISOR = {
  first_name: "Ada",
  last_name: "Byron",
  email: "ada@example.com",
  phone_number: "5550100",
};

/** The made-up task is to run "first" and "second", and not "damage". */
function report(ran: unknown[]) {
  const tests = [
    { requirement: "first", label: "no_op_fail", passed: ran.includes("first") },
    { requirement: "second", label: "no_op_fail", passed: ran.includes("second") },
    { requirement: "no damage", label: "no_op_pass", passed: !ran.includes("damage") },
  ];
  const those = (passed: boolean) => tests.filter((test) => test.passed === passed);
  const failures = those(false);
  return { success: failures.length === 0, difficulty: 1, num_tests: 3, passes: those(true), failures };
}

/** Acts as AppWorld 0.1.3's environment server does, but also refuses fields that its schema lacks. */
export async function mockServer() {
  const requests: { route: string; body: Body }[] = [];
  /** Takes over a route. */
  const faults: Record<string, (response: ServerResponse) => void> = {};
  let world: { id: unknown; ran: unknown[] } | undefined;

  function answer(route: string, body: Body): unknown {
    if (route === "/initialize") {
      world = { id: body.task_id, ran: [] };
      const instruction = `Do ${body.task_id}.`;
      return { task_id: body.task_id, instruction, supervisor: SUPERVISOR, datetime: "2023-05-18T12:00:00" };
    }
    if (!world || world.id !== body.task_id) return undefined;
    if (route === "/task_completed") return world.ran.includes("complete");
    if (route === "/evaluate")
      return body.suppress_errors || report(world.ran).success ? report(world.ran) : undefined;
    if (route !== "/execute") return null;
    world.ran.push(body.code);
    if (body.code === "") return "No code available to execute.";
    return body.code === "raise" ? "Execution failed. Traceback:\nValueError" : `${world.ran.join(" ")}\n`;
  }

  const server = createServer(async (request, response) => {
    const route = request.url as string;
    const body = (await json(request)) as Body;
    requests.push({ route, body });
    if (request.method !== "POST" || !REQUESTS[route]) return response.writeHead(404).end("Not Found");
    const valid = z.fromJSONSchema({ ...REQUESTS[route], additionalProperties: false }).safeParse(body);
    if (!valid.success) return response.writeHead(422).end(valid.error.message);
    if (faults[route]) return faults[route](response);
    const output = answer(route, body);
    if (output === undefined) return response.writeHead(500).end("Internal Server Error");
    response.end(JSON.stringify({ output }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, requests, faults, routes: () => requests.map(({ route }) => route) };
}
