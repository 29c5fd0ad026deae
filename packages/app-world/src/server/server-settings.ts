import { InputError } from "@proj/skill-library";
import { z } from "zod";

export interface AppWorldServersOptions {
  /** Environment servers that nothing else uses, such as `http://localhost:8000`. */
  urls: string[];
  /** Begins the name of each server's folder under AppWorld's `experiments/outputs`. `proj` by default. */
  experiment?: string;
  /** The server fails a turn whose code runs longer. 100 by default. */
  codeSeconds?: number;
  /** A server that takes longer to reply is broken. A turn gets `codeSeconds` more. 120 by default. */
  requestSeconds?: number;
  /** The longest wait for a free server. 3,600 by default. */
  waitSeconds?: number;
}

// A timer of more than 24 days fires at once.
const seconds = z.number().positive().max(1_000_000);

const schema = z.strictObject({
  urls: z
    .array(
      z.url({ protocol: /^https?$/, error: "expected a URL such as http://localhost:8000", abort: true }),
    )
    .min(1, "expected at least one server")
    .transform((urls) => urls.map((url) => new URL(url).href.replace(/\/+$/, "")))
    .refine((urls) => new Set(urls).size === urls.length, "a server holds one world, so list each once"),
  experiment: z
    .string()
    .regex(/^[\w-]+$/, "expected only letters, digits, _ and -")
    .default("proj"),
  codeSeconds: seconds.int().default(100),
  requestSeconds: seconds.default(120),
  waitSeconds: seconds.default(3600),
});

export type ServerSettings = Required<AppWorldServersOptions>;

export function serverSettings(options: AppWorldServersOptions): ServerSettings {
  const parsed = schema.safeParse(options);
  if (parsed.success) return parsed.data;
  throw new InputError(`Bad options for the AppWorld servers:\n${z.prettifyError(parsed.error)}`);
}
