import { ops } from "@proj/tensor";
import type { Core, RunCore } from "../design.js";
import { wantedRows } from "./wanted-rows.js";

export interface HeadSizes {
  heads: number;
  keyHeads: number;
  headSize: number;
}

export interface AttentionDesign extends HeadSizes {
  /** The frequencies of the rotary embedding (RoPE). Without them, queries and keys are not rotated. */
  frequencies?: Float32Array;
  /** The names of the norms that are applied to each query head and each key head, before the rotary embedding. */
  headNorms?: [query: string, key: string];
  /** Multiplies the scores, in place of one over the root of `headSize`. */
  scale?: number;
  /** A token sees only this many: itself and its nearest ancestors. */
  window?: number;
}

/** Attention over the token tree, from queries, keys and values side by side. */
export function attention(design: AttentionDesign): Core & AttentionDesign {
  const { heads, keyHeads, headSize, frequencies, headNorms = [], scale, window } = design;
  const [queries, keys] = [heads * headSize, keyHeads * headSize];
  return {
    ...design,
    inputs: [queries, keys, keys],
    width: queries,
    shapes: Object.fromEntries(headNorms.map((name) => [`${name}.weight`, [headSize]])),
    isCostly: true,
    floats: { cached: 2 * keys, backward: 6 * queries + 16 * keys },
    bind({ gain, normEpsilon }): RunCore {
      const [queryGain, keyGain] = headNorms.map(gain);
      return (projected, pass, known) => {
        const { splitHeads, rmsNorm, rotate, attention } = ops();
        const angles = frequencies && pass.angles.get(frequencies);
        let [query, key, value] = splitHeads(projected, {
          heads,
          keyHeads,
          headSize,
          angles: queryGain ? undefined : angles,
        });
        if (queryGain && keyGain) {
          [query, key] = [rmsNorm(query, queryGain, normEpsilon), rmsNorm(key, keyGain, normEpsilon)];
          if (angles) [query, key] = [rotate(query, angles), rotate(key, angles)];
        }
        [key, value] = pass.cached?.(key, value) ?? [key, value];
        const { slots } = pass.wanted ?? pass;
        const options = { headSize, slots, parents: pass.parents, scale, window, known };
        return attention(wantedRows(query, pass), key, value, options);
      };
    },
  };
}
