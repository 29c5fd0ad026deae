import { DeviceError } from "../device-error.js";

/** In the order in which they are blamed: a failed allocation makes all that uses it invalid. */
const SCOPES = ["out-of-memory", "internal", "validation"] as const;

const firstLine = (message: string): string => (message.trim().split("\n")[0] as string).replace(/\.$/, "");

/**
 * WebGPU throws nothing: it drops a batch that cannot run, and later reads give stale numbers. So
 * error scopes are always open, and each read waits for their verdict. A fault is final, because no
 * one can tell which tensors the dropped work should have written.
 */
export class Faults {
  failure?: DeviceError;
  readonly #device: GPUDevice;
  #verdicts: Promise<void> = Promise.resolve();

  constructor(device: GPUDevice) {
    this.#device = device;
    device.lost.then(({ message }) => this.#lose(message));
    this.#openScopes();
  }

  /** Waits for `work`, and rejects if it failed, or if anything before it did. */
  async check(work: Promise<unknown>): Promise<void> {
    const outcome = work.then(
      () => undefined,
      (error: Error) => error,
    );
    const errors = SCOPES.map(() => this.#device.popErrorScope().catch(() => null));
    this.#openScopes();
    this.#verdicts = this.#verdicts.then(async () => this.#blame(await Promise.all(errors)));
    await this.#verdicts;
    const refusal = await outcome;
    if (refusal) this.#lose(refusal.message);
    if (this.failure) throw this.failure;
  }

  #openScopes(): void {
    for (const scope of SCOPES.toReversed()) this.#device.pushErrorScope(scope);
  }

  #blame([memory, internal, invalid]: (GPUError | null)[]): void {
    const refusal = internal ?? invalid;
    if (memory) this.failure ??= DeviceError.outOfMemory(memory);
    else if (refusal) this.#lose(`it refused some work: ${refusal.message}`, refusal);
  }

  #lose(message: string, cause?: unknown): void {
    this.failure ??= DeviceError.lost(firstLine(message), cause);
  }
}
