import { addAbortListener } from "node:events";
import { InputError, type OptionValues, option, parseOptions } from "@proj/core";
import { z } from "zod";
import { ANY_HOST, checkKey, checkSource, withCors } from "./access.js";
import type { ChatModel } from "./chat-model.js";
import { complete } from "./complete.js";
import { ApiError, errorResponse, statusOf } from "./protocol/api-error.js";
import { readJsonBody } from "./protocol/read-body.js";
import { readCompletion } from "./protocol/read-request.js";

export const handlerOptions = {
  apiKey: option.text.optional().describe("the key that clients must send"),
  allowHosts: option
    .list(option.text, "names")
    .optional()
    .describe("names besides loopback's that a request's Host may have, such as a proxy's"),
  allowOrigins: option
    .list(
      option.address.transform((address) => new URL(address).origin),
      "addresses",
    )
    .optional()
    .describe("web pages that may call, such as http://localhost:3000"),
  maxQueue: option.whole(1).default(256).describe("the most replies that run or wait; one more gets 429"),
  maxBody: option.size.default(4e6).describe("the largest body of a request, in bytes or such as 8MB"),
};

export interface ChatHandlerOptions extends Partial<OptionValues<typeof handlerOptions>> {
  models: readonly ChatModel[];
  /** Is told of each fault that is not the client's. `console.error` by default. */
  onError?(error: unknown): void;
}

export interface ChatHandler {
  (request: Request): Promise<Response>;
  /** Refuses later requests with 503, and waits for the running replies. The models stay the caller's. */
  drain(): Promise<void>;
}

/** A route is known by the end of its path, so the handler can be mounted under any prefix. */
const ROUTE = /\/(chat\/completions|responses|models|users)(?:\/(.+?))?\/?$/;

function findModel(models: readonly ChatModel[], name: string | undefined): ChatModel {
  const found =
    name === undefined && models.length === 1
      ? models[0]
      : (models.find((model) => model.name === name) ??
        models.find(({ aliases }) => aliases?.includes(`${name}`)) ??
        models.find(({ takesAnyName }) => takesAnyName));
  if (found) return found;
  const remedy = `Choose from ${models.map((model) => JSON.stringify(model.name)).join(", ")}.`;
  if (name === undefined) throw new ApiError(400, `model is missing. ${remedy}`, { param: "model" });
  const details = { param: "model", code: "model_not_found" };
  throw new ApiError(404, `There is no model ${JSON.stringify(name.slice(0, 200))}. ${remedy}`, details);
}

function decodeName(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new ApiError(400, `"${text}" in the path is not percent-encoded text.`);
  }
}

/** OpenAI's chat protocol, as a function from a web `Request` to its `Response`. */
export function chatHandler({
  models,
  onError = console.error,
  ...options
}: ChatHandlerOptions): ChatHandler {
  const { maxQueue, maxBody, ...access } = parseOptions(z.object(handlerOptions), options);
  if (access.allowHosts?.includes(ANY_HOST) && access.apiKey === undefined)
    throw new InputError("A server that answers to any host name needs an `apiKey`.");
  const twin = models.find(({ name }, place) => models.findIndex((other) => other.name === name) < place);
  if (twin) throw new InputError(`Two models are named "${twin.name}". Give each its own name.`);
  const created = Math.floor(Date.now() / 1000);
  const describe = ({ name }: ChatModel): object => ({
    id: name,
    object: "model",
    created,
    owned_by: "local",
  });
  const running = new Set<Promise<void>>();
  let queued = 0;
  let draining = false;

  function requireRoom(replies: number): void {
    if (draining) throw new ApiError(503, "The server is stopping. Try again later.");
    if (replies > maxQueue) throw new ApiError(400, `n may be at most ${maxQueue} here.`, { param: "n" });
    if (queued + replies <= maxQueue) return;
    throw new ApiError(429, `The queue of ${maxQueue} replies is full. Try again shortly.`, {
      code: "queue_full",
    });
  }

  async function answer(request: Request): Promise<Response> {
    requireRoom(1);
    // A body that is being read takes memory too.
    queued++;
    const completion = readCompletion(await readJsonBody(request, maxBody).finally(() => queued--));
    const model = findModel(models, completion.model);
    requireRoom(completion.choices);
    queued += completion.choices;
    const ending = new AbortController();
    const listening = addAbortListener(request.signal, () => ending.abort());
    const { response, replies } = complete(model, completion, ending);
    const work = replies.then(undefined, report).then(() => {
      queued -= completion.choices;
      running.delete(work);
      // Referring to `request` here keeps it from being garbage collected, after which its signal would no
      // longer report a closed connection.
      if (!request.signal.aborted) listening[Symbol.dispose]();
    });
    running.add(work);
    return response.catch(errorResponse);
  }

  function report(error: unknown): void {
    if (statusOf(error) === 500 && (error as Error | undefined)?.name !== "AbortError") onError(error);
  }

  async function route(request: Request): Promise<Response> {
    checkSource(request, access);
    if (request.method === "OPTIONS") return new Response(null, { status: 204 });
    checkKey(request, access);
    const { pathname } = new URL(request.url);
    const [, resource, name] = ROUTE.exec(pathname) ?? [];
    switch (`${request.method} ${resource}${name === undefined ? "" : "/NAME"}`) {
      case "POST chat/completions":
        return answer(request);
      case "GET models":
        return Response.json({ object: "list", data: models.map(describe) });
      case "GET models/NAME":
        return Response.json(describe(findModel(models, decodeName(name as string))));
      case "DELETE users/NAME": {
        const id = decodeName(name as string);
        for (const model of models) await model.forget?.(id);
        return Response.json({ id, object: "user", deleted: true });
      }
    }
    const remedy =
      resource === "responses"
        ? "Have the client use chat completions, as the AI SDK's `openai.chat(model)` does."
        : "The routes are POST /v1/chat/completions, GET /v1/models and DELETE /v1/users/USER.";
    throw new ApiError(404, `There is no route ${request.method} ${pathname}. ${remedy}`, {
      code: "unknown_url",
    });
  }

  async function handle(request: Request): Promise<Response> {
    const response = await route(request).catch((error) => {
      if (!request.signal.aborted) report(error);
      return errorResponse(error);
    });
    return withCors(response, request, access);
  }

  return Object.assign(handle, {
    async drain() {
      draining = true;
      await Promise.all(running);
    },
  });
}
