import { createHash } from "node:crypto";
import { unescape as decode } from "node:querystring";
import pRetry from "p-retry";
import { z } from "zod";
import { checkSearch } from "./check-search.js";
import { checkWholeNumber, InputError } from "./input-error.js";
import type { Hit, Retriever } from "./retriever.js";

export interface RemoteRetrieverOptions {
  /** With or without `/retrieve`. A user and password in it are sent as basic authentication. */
  url: string;
  /** For each attempt, from connecting to the reply's last byte. */
  timeoutMs?: number;
  /** Attempts after the first. */
  retries?: number;
}

const PASSING_STATUSES = new Set([408, 429, 500, 502, 503, 504]);
/** A longer timer would overflow, and fire at once. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;
/** FAISS pads a short result with the largest float as its score, and Search-R1 puts the last passage there. */
const PADDING_SCORE = 3e38;

const document = z.object({ id: z.union([z.string(), z.number()]).nullish(), contents: z.string() });
const reply = z.object({ result: z.tuple([z.array(z.object({ document, score: z.number() }))]) });

class Failure extends Error {
  constructor(
    message: string,
    readonly mayMend: boolean,
  ) {
    super(message);
  }
}

/** A client of Search-R1's `POST /retrieve`. A search that fails throws. */
export function remoteRetriever({ url, timeoutMs = 30_000, retries = 3 }: RemoteRetrieverOptions): Retriever {
  checkWholeNumber("timeoutMs", timeoutMs, 1);
  checkWholeNumber("retries", retries, 0);
  const { endpoint, headers } = parseUrl(url);
  const server = `The retriever at ${endpoint.origin}${endpoint.pathname}`;

  async function post(body: string, signal?: AbortSignal): Promise<string> {
    const timeout = AbortSignal.timeout(Math.min(timeoutMs, LONGEST_TIMEOUT_MS));
    let response: Response;
    let text: string;
    try {
      const either = AbortSignal.any(signal ? [signal, timeout] : [timeout]);
      response = await fetch(endpoint, { method: "POST", headers, body, signal: either });
      text = await response.text();
    } catch (error) {
      signal?.throwIfAborted();
      if (timeout.aborted) {
        throw new Failure(
          `${server} did not answer in ${timeoutMs} ms. Check it, or raise the time-out.`,
          true,
        );
      }
      const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      throw new Failure(
        `${server} could not be reached (${code ?? message}). Check that it is running.`,
        true,
      );
    }
    if (response.ok) return text;
    const { status } = response;
    throw new Failure(
      `${server} answered with status ${status}: ${excerpt(text)}`,
      PASSING_STATUSES.has(status),
    );
  }

  return {
    async search(options) {
      checkSearch(options);
      const { query, topK, signal } = options;
      // The protocol reads 0 as the server's default.
      if (topK === 0) return { hits: [] };
      // One query a request: in a batch, padding and a neighbour's failure could change its answer.
      const body = JSON.stringify({ queries: [query], topk: topK, return_scores: true });
      const text = await pRetry(() => post(body, signal), {
        retries,
        signal,
        minTimeout: 250,
        maxTimeout: 10_000,
        shouldRetry: ({ error }) => error instanceof Failure && error.mayMend,
      });
      return { hits: parseHits(server, text).slice(0, topK) };
    },
  };
}

function parseUrl(url: string): { endpoint: URL; headers: Record<string, string> } {
  const endpoint = URL.canParse(url) ? new URL(url) : undefined;
  // An unescaped "/", "?" or "#" in a password moves the rest of it past the host. So the URL is never quoted.
  if (!endpoint || !/^https?:\/\/[^/]*\/[^@]*$/.test(endpoint.href)) {
    throw new InputError(
      "The retriever's URL must look like http://127.0.0.1:8000/retrieve. Percent-encode any password in it.",
    );
  }
  const headers: Record<string, string> = { "content-type": "application/json" };
  if (endpoint.username || endpoint.password) {
    const credentials = decode(`${endpoint.username}:${endpoint.password}`);
    headers.authorization = `Basic ${Buffer.from(credentials).toString("base64")}`;
    endpoint.username = "";
    endpoint.password = "";
  }
  endpoint.pathname = endpoint.pathname.replace(/(\/retrieve)?\/*$/, "/retrieve");
  return { endpoint, headers };
}

function parseHits(server: string, text: string): Hit[] {
  let found: z.infer<typeof reply>;
  try {
    found = reply.parse(JSON.parse(text));
  } catch (cause) {
    const expected = '{"result": [[{"document": {"contents": …}, "score": …}]]}';
    throw new Error(`${server} should answer ${expected}, but sent: ${excerpt(text)}`, { cause });
  }
  return found.result[0]
    .filter(({ score }) => Math.abs(score) < PADDING_SCORE)
    .map(({ document: { id, contents }, score }) => ({
      id: String(id ?? createHash("sha256").update(contents).digest("hex").slice(0, 16)),
      text: contents,
      score,
    }));
}

function excerpt(text: string): string {
  return text.slice(0, 300).replace(/\s+/g, " ").trim() || "(nothing)";
}
