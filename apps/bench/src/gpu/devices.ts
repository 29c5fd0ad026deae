import { type Backend, type BackendOptions, useBackend } from "@proj/tensor";

/** The backend under test, which is the one in use, and the processor that it is held against. */
export interface Devices {
  tested: Backend;
  onProcessor<T>(work: () => Promise<T>): Promise<T>;
  /** Opens the device anew if it has failed. */
  restart(): Promise<void>;
}

export async function openDevices(options: BackendOptions): Promise<Devices> {
  const tested = await useBackend(options);
  const restart = async (): Promise<void> => {
    await useBackend({ ...options, backend: tested.backend });
  };
  return {
    tested,
    restart,
    async onProcessor(work) {
      await useBackend({ device: "cpu", threads: options.threads });
      return work().finally(restart);
    },
  };
}
