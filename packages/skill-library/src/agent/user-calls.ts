import { InputError, withinTime } from "@proj/core";
import type { SkillTask, World } from "../world.js";

/** The same as the trainer's default time-out. */
const DEFAULT_SECONDS = 300;

export interface Patience {
  /** The longest wait for the user's `world`, `check` or `solution`, in seconds. */
  timeout?: number;
  /** Is told once of each kind of wait that is slow. By default it is a warning of the process. */
  onSlow?(message: string): void;
}

type WorldOpener<Task> = (task: Task, options: { signal?: AbortSignal }) => World | Promise<World>;

/** Calls the user's code for one agent, and names it when it is slow or hangs. */
export class UserCalls {
  readonly #patience: Patience;
  readonly #reported = new Set<string>();
  #openWorlds = 0;

  constructor(patience: Patience = {}) {
    this.#patience = patience;
  }

  wait<T>(
    what: string,
    task: SkillTask,
    work: T | Promise<T>,
    signal?: AbortSignal,
    isBusy?: () => boolean,
  ): Promise<T> {
    const { timeout = DEFAULT_SECONDS, onSlow = (message) => process.emitWarning(message) } = this.#patience;
    const subject = `${what} of task "${task.id}"`;
    return withinTime(work, {
      seconds: timeout,
      signal,
      isBusy,
      late: () =>
        new InputError(
          `The ${subject} did not answer in ${timeout} s. If it needs longer, raise \`timeout\`.`,
        ),
      onSlow: () => {
        if (!this.#reported.has(what)) onSlow(`Waiting for the ${subject}, for at most ${timeout} s.`);
        this.#reported.add(what);
      },
    });
  }

  /** Opens a world whose every call has a bound, and ends on the signal. */
  async openWorld<Task extends SkillTask>(
    open: WorldOpener<Task>,
    task: Task,
    signal?: AbortSignal,
  ): Promise<World> {
    const opening = Promise.resolve(open(task, { signal }));
    // It may be in line for a server that another world holds.
    const world = await this.wait("world", task, opening, signal, () => this.#openWorlds > 0).catch(
      (error) => {
        opening.then((late) => late.close()).catch(() => {});
        throw error;
      },
    );
    if (typeof world?.execute !== "function")
      throw new InputError(
        `\`world\` gave no world for task "${task.id}". Return toolWorld({ tools, check }).`,
      );
    this.#openWorlds++;
    let closing: Promise<void> | undefined;
    return {
      get guide() {
        return world.guide;
      },
      instruction: world.instruction,
      execute: (code) => this.wait("world's execute", task, world.execute(code, { signal }), signal),
      finished: () => this.wait("world's finished", task, world.finished(), signal),
      check: () => this.wait("check", task, world.check(), signal),
      close: () => {
        closing ??= this.#close(world, task, signal);
        return closing;
      },
    };
  }

  /** After the signal, a world gets a moment to close. */
  async #close(world: World, task: SkillTask, signal?: AbortSignal): Promise<void> {
    this.#openWorlds--;
    const ending = signal?.aborted ? AbortSignal.timeout(1000) : signal;
    await this.wait("world's close", task, world.close(), ending).catch((error) => {
      if (!signal?.aborted) throw error;
    });
  }
}
