import { loadEncoder } from "@proj/models";
import type { Encoder } from "@proj/retrieval";
import type { Context } from "../command.js";
import { downloadBar, startBackend } from "../open-policy.js";

export const DEFAULT_ENCODER = "intfloat/e5-small-v2";

export async function openEncoder(
  context: Context,
  model = DEFAULT_ENCODER,
): Promise<Encoder & { dispose(): void }> {
  const { terminal, signal } = context;
  await startBackend(context);
  const tiny = model === "tiny";
  const encoder = await loadEncoder({
    model: tiny ? await (await import("../tiny/tiny-encoder.js")).tinyEncoder(context) : model,
    onProgress: downloadBar(terminal),
    signal,
  });
  return {
    // An index must find the tiny encoder again by that name, wherever the cache is by then.
    name: tiny ? model : encoder.name,
    fingerprint: encoder.fingerprint,
    dimensions: encoder.dimensions,
    embed: (options) => encoder.embed(options),
    dispose: () => encoder.dispose(),
  };
}
