import type { QuickJSContext, QuickJSHandle } from "quickjs-emscripten";
import type { Execution } from "../world.js";
import { type Deadline, LimitError } from "./deadline.js";
import { giveBack, type Instance, takeInstance } from "./instances.js";
import type { Limits } from "./limits.js";
import { PRELUDE } from "./prelude.js";

/** JSON of `{ value }` or `{ error }`. */
export type Reply = string | Promise<string>;
export type Host = (name: string, args: string) => Reply;

/** QuickJS asks whether to go on once in this many steps. */
const STEPS_IN_POLL = 10_000;
/** JS_EVAL_FLAG_ASYNC: a global script that may use `await`. */
const ASYNC_SCRIPT = 1 << 7;
/** About 700 nested calls. Much more would overflow Node's own stack first. */
const STACK_BYTES = 128 * 1024;

interface Turn {
  host: Host;
  stepsLeft: number;
  calls: number;
  late: { name: string; reply: Promise<string> }[];
  /** Says which limit was passed. */
  stopped?: string;
}

/** One shell's variables. After `run` throws, it must be neither used nor closed. */
export class Engine {
  readonly #instance: Instance;
  readonly #context: QuickJSContext;
  readonly #limits: Limits;
  readonly #prelude: QuickJSHandle;
  /** QuickJS aborts if it is freed while any of these is not. */
  readonly #handles: { dispose(): void }[] = [];
  #turn!: Turn;

  static async start(names: string[], limits: Limits): Promise<Engine> {
    // The memory is twice the limit, so that code which passes the limit is noticed before the engine itself
    // runs out.
    return new Engine(await takeInstance(2 * limits.megabytes), names, limits);
  }

  private constructor(instance: Instance, names: string[], limits: Limits) {
    const context = instance.quickJs.newContext();
    this.#instance = instance;
    this.#context = context;
    this.#limits = limits;
    const callHost = context.newFunction("callHost", (name, args) =>
      context.newString(this.#callHost(context.getString(name), context.getString(args))),
    );
    const args = [callHost, context.newString(JSON.stringify(names)), context.newNumber(limits.output)];
    const install = context.evalCode(PRELUDE).unwrap();
    this.#prelude = context.callFunction(install, context.undefined, args).unwrap();
    this.#handles.push(...args, install, this.#prelude);
    context.runtime.setMaxStackSize(STACK_BYTES);
    context.runtime.setInterruptHandler(() => {
      this.#turn.stepsLeft -= STEPS_IN_POLL;
      return this.#passedLimit() !== undefined;
    });
  }

  /** Late replies are given in the order of their calls, so a turn does not depend on which came first. */
  async run(
    scripts: string[],
    host: Host,
    deadline: Deadline,
    steps = this.#limits.steps,
  ): Promise<Execution> {
    const context = this.#context;
    const turn: Turn = { host, stepsLeft: steps, calls: 0, late: [] };
    this.#turn = turn;
    const guarded = <T>(work: () => T): T =>
      deadline.run(() => {
        const result = work();
        context.runtime.executePendingJobs().dispose();
        if (this.#passedLimit()) throw new LimitError(turn.stopped);
        return result;
      });

    const results = scripts.map((code) => guarded(() => context.evalCode(code, "turn.js", ASYNC_SCRIPT)));
    this.#handles.push(...results);
    const script = results.at(-1) as (typeof results)[number];
    for (const late of turn.late) {
      const reply = await deadline.wait(late.reply, late.name);
      guarded(() => context.newString(reply).consume((text) => this.#callPrelude("settle", [text])));
    }
    const [printed, thrown] = guarded((): [string, string?] => {
      const state = script.error ? script : context.getPromiseState(script.value);
      if ("type" in state && state.type === "pending")
        throw new LimitError("The code awaits what never comes.");
      if (state !== script) this.#handles.push(state.error ?? state.value);
      return JSON.parse(this.#callPrelude("flush", state.error ? [state.error] : []));
    });
    const most = this.#limits.output;
    const kept = printed.slice(0, most).replace(/\p{Surrogate}$/u, "");
    const shown = printed.length > most ? `${kept}… (cut at ${most} characters)` : printed;
    return { output: [shown, thrown].filter(Boolean).join("\n"), failed: thrown !== undefined };
  }

  close(): void {
    giveBack(this.#instance, () => {
      for (const handle of this.#handles) handle.dispose();
      this.#context.dispose();
    });
  }

  #callPrelude(name: string, args: QuickJSHandle[]): string {
    const result = this.#context.callMethod(this.#prelude, name, args);
    if (result.error) throw new LimitError(this.#passedLimit() ?? "The code broke the shell.");
    return result.value.consume((text) => this.#context.getString(text));
  }

  #callHost(name: string, args: string): string {
    this.#turn.calls++;
    if (this.#passedLimit()) return JSON.stringify({ error: this.#turn.stopped });
    const reply = this.#turn.host(name, args);
    if (typeof reply === "string") return reply;
    this.#turn.late.push({ name, reply });
    return JSON.stringify({ late: true });
  }

  #passedLimit(): string | undefined {
    const turn = this.#turn;
    const { steps, calls, megabytes } = this.#limits;
    if (this.#instance.megabytes() > megabytes)
      turn.stopped ??= `The code took over ${megabytes} MB of memory.`;
    if (turn.calls > calls) turn.stopped ??= `The code made over ${calls} API calls.`;
    if (turn.stepsLeft < 0) turn.stopped ??= `The code ran for over ${steps} steps.`;
    return turn.stopped;
  }
}
