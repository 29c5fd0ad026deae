import { withoutSecrets } from "@proj/core";
import type { World } from "@proj/skill-library";
import { callServer, NoAnswerError, type Output, type Route } from "./call-server.js";
import type { ServerPool } from "./server-pool.js";
import type { ServerSettings } from "./server-settings.js";
import { serverVerdict } from "./server-verdict.js";

const GUIDE = `Write Python that calls apis.APP.API(...) with keyword arguments. You see only what you print.
Apps: apis.api_docs.show_app_descriptions()
An app's APIs: apis.api_docs.show_api_descriptions(app_name=...)
One API: apis.api_docs.show_api_doc(app_name=..., api_name=...)
Passwords: apis.supervisor.show_account_passwords()
Finish: apis.supervisor.complete_task(), with answer=... only if the task is a question`;

// The server reports these errors as a turn's ordinary output, with HTTP 200.
const FAILED = /^(Execution failed\. Traceback:|No code available to execute\.$)/;
const CLOSED_DATABASE = "(sqlite3.ProgrammingError) Cannot operate on a closed database.";

/** How long a server that may be stuck gets for closing a world. */
const BRIEF_SECONDS = 2;

export interface ServerWorldOptions extends ServerSettings {
  url: string;
  taskId: string;
  signal?: AbortSignal;
  /** Is given the server back, once. */
  pool: ServerPool;
}

function introduce({ instruction, supervisor, datetime }: Output<"initialize">): string {
  const { first_name, last_name, email, phone_number } = supervisor;
  return `I am ${first_name} ${last_name} (${email}, phone ${phone_number}). It is ${datetime}.\n${instruction}`;
}

/** A task's world on one server. It closes itself after an error, or when the signal aborts. */
export async function serverWorld(options: ServerWorldOptions): Promise<World> {
  const { url, taskId, signal, pool, codeSeconds, requestSeconds } = options;
  const send = <R extends Route>(route: R, fields: object, seconds: number, signal?: AbortSignal) =>
    callServer({ url, route, body: { task_id: taskId, ...fields }, seconds, signal });

  let closing: Promise<void> | undefined;
  let failure: unknown;
  // A failure here loses nothing, since /initialize begins by closing whatever is open.
  const tryToClose = (seconds: number, signal?: AbortSignal): Promise<unknown> =>
    send("close", {}, Math.min(seconds, requestSeconds), signal).catch((error) => error);

  async function giveBack(): Promise<void> {
    const isBrief = failure !== undefined || signal?.aborted;
    const error = await (isBrief ? tryToClose(BRIEF_SECONDS) : tryToClose(requestSeconds, signal));
    if (!(error instanceof NoAnswerError)) return pool.release(url);
    if (!signal?.aborted)
      process.emitWarning(`The AppWorld server at ${withoutSecrets(url)} is left out until it answers.`);
    pool.leaveOut(url, {
      error: failure instanceof NoAnswerError ? failure : error,
      answers: async () => !((await tryToClose(BRIEF_SECONDS)) instanceof NoAnswerError),
    });
  }

  function close(): Promise<void> {
    signal?.removeEventListener("abort", close);
    closing ??= giveBack();
    return closing;
  }

  async function call<R extends Route>(route: R, fields = {}, seconds = requestSeconds): Promise<Output<R>> {
    try {
      signal?.throwIfAborted();
      // The server may by now hold another episode of the same task, and would not know the difference.
      if (closing) throw new Error(`The AppWorld world of task ${taskId} is closed. Open another.`);
      return await send(route, fields, seconds, signal);
    } catch (error) {
      // A stuck server should not hold up the error, though it stays taken until the closing ends.
      failure ??= error;
      void close();
      throw error;
    }
  }

  signal?.addEventListener("abort", close);
  const task = await call("initialize", {
    // Servers with one root would delete each other's files whenever they had the same task and experiment.
    experiment_name: `${options.experiment}-${withoutSecrets(url)
      .replace(/^https?:\/\//, "")
      .replace(/\W+/g, "-")}`,
    timeout_seconds: codeSeconds,
  });
  return {
    guide: GUIDE,
    instruction: introduce(task),
    async execute(code) {
      const output = await call("execute", { code }, codeSeconds + requestSeconds);
      if (!output.includes(CLOSED_DATABASE)) return { output, failed: FAILED.test(output) };
      await close();
      throw new Error(
        `The AppWorld server at ${withoutSecrets(url)} has closed the databases of task ${taskId}. Check that no other client uses it.`,
      );
    },
    finished: () => call("task_completed"),
    // Without suppress_errors, a wrong answer comes back as HTTP 500.
    check: async () => serverVerdict(await call("evaluate", { suppress_errors: true })),
    close,
  };
}
