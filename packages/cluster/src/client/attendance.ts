import { InputError } from "@proj/core";
import { BEAT_MS, type Standing } from "../protocol.js";
import type { Connection } from "./cluster-run.js";

type Options = Omit<Connection, "redis">;

/** Follows a run's workers as they come and go, and decides when it has waited long enough for one. */
export class Attendance {
  readonly #options: Options;
  #standings = new Map<string, Standing>();
  readonly #refusals = new Map<string, string>();
  #beatsWithoutWorker = 0;

  constructor(options: Options) {
    this.#options = options;
  }

  get ready(): string[] {
    return [...this.#standings].flatMap(([name, { state }]) => (state === "ready" ? name : []));
  }

  update(standings: Map<string, Standing>): void {
    const { report } = this.#options;
    const before = new Set(this.ready);
    this.#standings = standings;
    for (const name of this.ready)
      if (!before.delete(name)) report({ type: "note", message: `The worker ${name} has joined.` });
    for (const name of before) report({ type: "note", message: `The worker ${name} has left.` });
    for (const [name, standing] of standings) {
      if (standing.state !== "refused" || this.#refusals.has(name)) continue;
      const message = `The worker ${name} is refused. ${standing.reason}`;
      this.#refusals.set(name, message);
      report({ type: "warning", message });
    }
  }

  /** Is called at each beat in which work waits. A worker that is still loading may take as long as it needs. */
  wait(): void {
    const { address, patience, report } = this.#options;
    const alone = [...this.#standings.values()].every(({ state }) => state === "refused");
    this.#beatsWithoutWorker = alone ? this.#beatsWithoutWorker + 1 : 0;
    const remedy = `Start one that connects to ${address}.`;
    // A worker that is there already needs one beat to see the run.
    if (this.#beatsWithoutWorker === 2)
      report({ type: "note", message: `Waiting up to ${patience} seconds for a worker. ${remedy}` });
    if (this.#beatsWithoutWorker * BEAT_MS <= patience * 1000) return;
    throw new InputError(
      [`No worker took the run in ${patience} seconds. ${remedy}`, ...this.#refusals.values()].join("\n"),
    );
  }
}
