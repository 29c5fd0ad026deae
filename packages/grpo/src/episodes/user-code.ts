import { withinTime } from "@proj/core";
import { EpisodeError } from "./episode-error.js";

interface Limits {
  /** In seconds. */
  timeout: number;
  onSlow?(message: string): void;
}

/** Runs the user's environments, rewards and rollouts for one batch, and names them when they throw or hang. */
export class UserCode {
  readonly #limits: Limits;
  readonly #reportedSlow = new Set<string>();
  #samplesUnderWay = 0;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  /**
   * Holds off the batch's time limits until `sample` settles. One episode's environment may be waiting for a server
   * that another episode holds while it samples.
   */
  async sampling<T>(sample: Promise<T>): Promise<T> {
    this.#samplesUnderWay++;
    return sample.finally(() => this.#samplesUnderWay--);
  }

  /** Bad input and aborts pass through, since no later batch would mend them. */
  run<T>(source: string, work: () => T | Promise<T>, signal?: AbortSignal): Promise<T> {
    const blamed = (async () => work())().catch((cause) => {
      if (cause instanceof Error && ["InputError", "AbortError"].includes(cause.name)) throw cause;
      throw new EpisodeError(`${source} threw: ${cause instanceof Error ? cause.message : cause}`, { cause });
    });
    return this.wait(source, blamed, signal);
  }

  wait<T>(
    source: string,
    work: Promise<T>,
    signal?: AbortSignal,
    isBusy = () => this.#samplesUnderWay > 0,
  ): Promise<T> {
    const { timeout, onSlow = (message) => process.emitWarning(message) } = this.#limits;
    return withinTime(work, {
      seconds: timeout,
      late: () =>
        new EpisodeError(`${source} did not answer in ${timeout} s. If it needs longer, raise \`timeout\``),
      onSlow: () => {
        if (!this.#reportedSlow.has(source))
          onSlow(`${source} is slow to answer. It has up to ${timeout} s.`);
        this.#reportedSlow.add(source);
      },
      isBusy,
      signal,
    });
  }
}
