import { InputError } from "@proj/core";
import type { Program } from "acorn";
import { parseOrFault } from "../parse-script.js";
import type { Execution } from "../world.js";
import { Deadline, LimitError } from "./deadline.js";
import { clashes, type Declaration, declarationsOf } from "./declarations.js";
import { Engine, type Reply } from "./engine.js";
import { type Limits, parseLimits } from "./limits.js";
import { rewriteTurn } from "./rewrite-turn.js";

/** By name, which may have dots. Arguments and results cross as JSON, and a promise must be awaited. */
// biome-ignore lint/suspicious/noExplicitAny: the arguments are whatever the agent's code passed
export type Functions = Record<string, (...args: any[]) => unknown>;

export interface ShellOptions {
  functions?: Functions;
  limits?: Partial<Limits>;
}

const NAME = /^[A-Za-z_$][\w$]*(\.[A-Za-z_$][\w$]*)*$/;
const MOST_CODE = 100_000;

interface Turn {
  code: string;
  /** Code that does not parse is run as it is, for QuickJS to say why. */
  program?: Program;
  declared: Declaration[];
  replies: Reply[];
}

function scriptsOf({ code, program, declared }: Turn, again: Set<string>, place: number): string[] {
  const renamed = declared.filter(({ id }) => again.has(id.name));
  return program ? rewriteTurn(code, program, renamed, place) : [code];
}

function failure(error: unknown): string {
  return JSON.stringify({ error: error instanceof Error ? error.message : String(error) });
}

/**
 * A JavaScript shell in QuickJS that keeps its variables. A turn that passes a limit may leave its engine
 * full or broken, so the engine is dropped, and a new one replays the earlier turns. The replay is exact,
 * since there is no real clock or chance, and it is given the recorded replies: no function runs twice.
 * The turns are also replayed when a name is first declared again, with that name's earlier declarations made replaceable.
 */
export class Shell {
  readonly #functions: Functions;
  readonly #limits: Limits;
  readonly #journal: Turn[] = [];
  #declaredAgain = new Set<string>();
  #engine?: Engine;
  #lastTurn: Promise<unknown> = Promise.resolve();

  constructor({ functions = {}, limits }: ShellOptions = {}) {
    const bad = Object.keys(functions).find((name) => !NAME.test(name));
    if (bad !== undefined)
      throw new InputError(`Code cannot call a function named "${bad}". Name it like sendMail or mail.send.`);
    this.#functions = functions;
    this.#limits = parseLimits(limits);
  }

  /** Runs one turn, after any that were given before it. The signal ends its wait for a function, and undoes it. */
  execute(code: string, { signal }: { signal?: AbortSignal } = {}): Promise<Execution> {
    const turn = this.#lastTurn.then(() => this.#execute(code, signal));
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }

  /** Forgets all variables, and frees the engine for another shell, which then starts several times sooner. */
  async close(): Promise<void> {
    await this.#lastTurn;
    this.#dropEngine();
    this.#declaredAgain.clear();
    this.#journal.length = 0;
  }

  async #execute(code: string, signal?: AbortSignal): Promise<Execution> {
    signal?.throwIfAborted();
    if (code.length > MOST_CODE)
      return { output: `Error: The code has over ${MOST_CODE} characters.`, failed: true };
    const { program, fault } = parseOrFault(code);
    // QuickJS misses some of these, such as `let a; function a() {}`.
    if (fault?.message.includes("already been declared")) return { output: String(fault), failed: true };
    const turn: Turn = { code, program, declared: program ? declarationsOf(program) : [], replies: [] };
    const earlier = this.#journal.flatMap(({ declared }) => declared);
    const again = new Set([...this.#declaredAgain, ...clashes(earlier, turn.declared)]);
    if (again.size > this.#declaredAgain.size) this.#dropEngine();
    const replayed = this.#engine ? [] : this.#journal;
    this.#engine ??= await Engine.start(Object.keys(this.#functions), this.#limits);
    const { seconds } = this.#limits;
    const host = (name: string, args: string): Reply => {
      const reply = this.#call(name, args);
      turn.replies.push(reply);
      return reply;
    };
    try {
      for (const [place, past] of replayed.entries()) {
        const left = past.replies.values();
        const recorded = (): Reply => left.next().value ?? "{}";
        // A replay gets more time and no limit on steps, since redeclared names take extra steps to read and
        // the machine may be busier by now.
        await this.#engine.run(scriptsOf(past, again, place), recorded, new Deadline(10 * seconds), Infinity);
      }
      const scripts = scriptsOf(turn, again, this.#journal.length);
      const execution = await this.#engine.run(scripts, host, new Deadline(seconds, signal));
      this.#journal.push(turn);
      this.#declaredAgain = again;
      return execution;
    } catch (error) {
      this.#engine = undefined;
      signal?.throwIfAborted();
      // Deep recursion in a built-in overflows Node's stack, or traps, before QuickJS notices.
      const cause = error instanceof LimitError ? error.message : `The code crashed the shell (${error}).`;
      return { output: `Error: ${cause} Variables are as they were before this turn.`, failed: true };
    }
  }

  #dropEngine(): void {
    this.#engine?.close();
    this.#engine = undefined;
  }

  #call(name: string, args: string): Reply {
    const success = (value: unknown): string => JSON.stringify({ value });
    try {
      const values = (JSON.parse(args) as { value?: unknown }[]).map(({ value }) => value);
      const result = this.#functions[name]?.(...values);
      // A query builder, say, can be awaited without being a promise.
      const isLate = typeof (result as PromiseLike<unknown> | undefined)?.then === "function";
      return isLate ? Promise.resolve(result).then(success).catch(failure) : success(result);
    } catch (error) {
      return failure(error);
    }
  }
}
