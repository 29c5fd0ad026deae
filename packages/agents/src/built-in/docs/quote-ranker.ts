import type { Encoder } from "@proj/retrieval";
import { inPlainWords, type Quote } from "./quotes.js";

/** With a small encoder, this many vectors take about 30 MB. */
const MOST_VECTORS_KEPT = 20_000;

/** Orders quotes by how near they are to a question. A passage's vector blurs its sentences, so each gets its own. */
export function quoteRanker(
  encoder: Encoder,
): (query: string, quotes: readonly Quote[], signal?: AbortSignal) => Promise<Quote[]> {
  const kept = new Map<string, Float32Array>();

  async function vectorsOf(texts: string[], signal?: AbortSignal): Promise<Float32Array[]> {
    const known = texts.map((text) => kept.get(text));
    const fresh = await encoder.embed({ texts: texts.filter((_, i) => !known[i]), kind: "passage", signal });
    if (kept.size > MOST_VECTORS_KEPT) kept.clear();
    let next = 0;
    return texts.map((text, i) => {
      const vector = known[i] ?? (fresh[next++] as Float32Array);
      kept.set(text, vector);
      return vector;
    });
  }

  return async (query, quotes, signal) => {
    const [asked] = (await encoder.embed({ texts: [query], kind: "query", signal })) as [Float32Array];
    const nearness = (await vectorsOf(quotes.map(inPlainWords), signal)).map((vector) =>
      vector.reduce((sum, value, i) => sum + value * (asked[i] as number), 0),
    );
    return [...quotes.keys()]
      .sort((a, b) => (nearness[b] as number) - (nearness[a] as number))
      .map((i) => quotes[i] as Quote);
  };
}
