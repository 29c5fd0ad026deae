import { yieldToEventLoop } from "@proj/core";
import { type Tensor2D, tf } from "@proj/tensor";
import { type Decoder, embedTokens, type Layer } from "../decoder/decoder.js";
import { runLayer } from "../decoder/layer.js";
import type { KvCache } from "./kv-cache.js";
import type { Trace, TraceView } from "./trace.js";
import type { TreePass } from "./tree-pass.js";

export interface ForwardOptions {
  /** Without a cache, the pass must cover its whole tree. */
  cache?: KvCache;
  trace?: Trace;
  /** Has the output of the decoder's fixed layers, which are then not run again. */
  earlier?: TraceView;
  signal?: AbortSignal;
}

/** Runs the layers over a pass, and gives the last layer's output at its wanted slots. */
export async function forward(decoder: Decoder, pass: TreePass, options: ForwardOptions): Promise<Tensor2D> {
  const { cache, trace, earlier, signal } = options;
  const first = earlier ? decoder.fixedLayers : 0;
  let stream = earlier ? earlier.output(first - 1) : embedTokens(decoder, pass.tokens);
  trace?.begin(pass);
  if (earlier) trace?.record(first - 1, { output: stream });
  try {
    for (let i = first; i < decoder.layers.length; i++) {
      await yieldToEventLoop(signal);
      const input = stream;
      const cached = cache && (<Rows extends Tensor2D[]>(...rows: Rows) => cache.extend(i, pass.slots, rows));
      stream = tf.tidy(() => {
        const activations = runLayer(decoder.layers[i] as Layer, decoder.config, input, {
          ...pass.forLayer(i),
          cached,
        });
        trace?.record(i, activations);
        return activations.output;
      });
      input.dispose();
    }
    return stream;
  } catch (error) {
    stream.dispose();
    throw error;
  }
}
