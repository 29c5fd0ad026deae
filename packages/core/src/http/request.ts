import { unescape as decode } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import { InputError } from "../input-error.js";
import { proxiedFetch } from "./proxied-fetch.js";
import { withoutSecrets } from "./without-secrets.js";

const TRANSIENT_STATUSES = new Set([408, 429, 500, 502, 503, 504]);
/** A longer timer would overflow, and fire at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface RequestOptions extends Pick<RequestInit, "method" | "redirect"> {
  /** `authorization` is dropped when a redirect leads to another origin. */
  headers?: Record<string, string>;
  body?: string;
  /** An abort throws the signal's own reason. */
  signal?: AbortSignal;
  /** The longest wait for the next bytes. Node itself gives up after five silent minutes. */
  stallMs?: number;
  /** For one attempt, from connecting to the reply's last byte. */
  timeoutMs?: number;
}

/** A server could not be reached, or its reply was cut off or came too late. */
export class ConnectionError extends Error {
  override readonly name = "ConnectionError";

  constructor(
    address: string,
    /** A few words for the caller's own message, such as "connect ECONNREFUSED 127.0.0.1:8000". */
    readonly reason: string,
    readonly timedOut: boolean,
    options?: ErrorOptions,
  ) {
    super(`The request to ${withoutSecrets(address)} failed: ${reason}.`, options);
  }
}

/** `fetch` itself says only "fetch failed" or "terminated". */
function rootCause(error: Error): NodeJS.ErrnoException {
  return error.cause instanceof Error ? rootCause(error.cause) : error;
}

/** Moves an address's user and password into a header, since `fetch` would refuse them and quote them. */
function splitCredentials(address: string): { url: URL; credentials: Record<string, string> } {
  if (!URL.canParse(address)) throw new ConnectionError("a server", "its address is not a URL", false);
  const url = new URL(address);
  if (!url.username && !url.password) return { url, credentials: {} };
  const pair = Buffer.from(decode(`${url.username}:${url.password}`)).toString("base64");
  Object.assign(url, { username: "", password: "" });
  return { url, credentials: { authorization: `Basic ${pair}` } };
}

/**
 * Sends one request, and gives the reply, of any status, as it arrives. Both this call and the reading of the body
 * fail with a `ConnectionError`. A user and password in the address are sent as basic authentication.
 */
export async function request(address: string, options: RequestOptions = {}): Promise<Response> {
  const { signal, stallMs = Infinity, timeoutMs, ...init } = options;
  const { url, credentials } = splitCredentials(address);
  const deadline = Date.now() + (timeoutMs ?? Infinity);
  const late = new AbortController();

  async function nextBytes<T>(arriving: Promise<T>): Promise<T> {
    const waitMs = Math.min(stallMs, deadline - Date.now(), LONGEST_TIMER_MS);
    const timer = setTimeout(() => late.abort(), Math.max(waitMs, 0));
    try {
      return await arriving;
    } catch (cause) {
      signal?.throwIfAborted();
      if (late.signal.aborted) throw new ConnectionError(address, "the server took too long", true);
      const detail = rootCause(cause as Error);
      if (detail instanceof InputError) throw detail;
      throw new ConnectionError(address, detail.message || String(detail.code), false, { cause });
    } finally {
      clearTimeout(timer);
    }
  }

  const response = await nextBytes(
    proxiedFetch(url, {
      ...init,
      headers: { ...init.headers, ...credentials },
      signal: signal ? AbortSignal.any([signal, late.signal]) : late.signal,
    }),
  );
  const reader = response.body?.getReader();
  if (!reader) return response;
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await nextBytes(reader.read());
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
  return new Response(body, { status: response.status, headers: [...response.headers] });
}

export interface TextReply {
  ok: boolean;
  status: number;
  text: string;
  /** The pause that the server asked for with `Retry-After`. */
  retryAfterSeconds?: number;
}

export interface RetryOptions {
  retries?: number;
  /** Is told of a time-out that is tried again, and of a pause that the server asks for. `process.emitWarning` by default. */
  onWait?(message: string): void;
}

/** A server that asks for a longer pause is not waited for. */
const LONGEST_PAUSE_SECONDS = 60;

/** The pause that a reply asks for. `Retry-After` holds seconds or a date. */
export function secondsAskedFor(headers: Headers): number | undefined {
  const value = headers.get("retry-after") ?? "";
  const seconds = /^[\d.]+$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000;
  return seconds > 0 ? Math.ceil(seconds) : undefined;
}

/**
 * Like `request`, but reads the whole reply. After a `ConnectionError` or a status that may pass, such as 503, it
 * tries up to `retries` times more, with growing pauses or those that the server asks for, up to a minute. The last
 * attempt's reply or error stands.
 */
export function requestText(
  address: string,
  { retries = 0, onWait = process.emitWarning, ...options }: RequestOptions & RetryOptions = {},
): Promise<TextReply> {
  const { signal } = options;
  async function attempt(number: number): Promise<TextReply> {
    const response = await request(address, options);
    const { ok, status } = response;
    const [text, seconds] = [await response.text(), secondsAskedFor(response.headers)];
    if (number > retries || !TRANSIENT_STATUSES.has(status) || (seconds ?? 0) > LONGEST_PAUSE_SECONDS)
      return { ok, status, text, retryAfterSeconds: seconds };
    if (seconds) {
      onWait(`${withoutSecrets(address)} answered ${status}. Waiting ${seconds} s, as it asks.`);
      await sleep(1000 * seconds, undefined, { signal }).catch(() => signal?.throwIfAborted());
    }
    throw new ConnectionError(address, `status ${status}`, false);
  }
  return pRetry(attempt, {
    retries,
    signal,
    minTimeout: 250,
    maxTimeout: 10_000,
    onFailedAttempt({ error, retriesLeft }) {
      if (error instanceof ConnectionError && error.timedOut && retriesLeft > 0)
        onWait(`${error.message} Trying again.`);
    },
    shouldRetry: ({ error }) => error instanceof ConnectionError,
  });
}
