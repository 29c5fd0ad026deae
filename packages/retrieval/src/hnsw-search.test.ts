import { expect, test } from "vitest";
import { unit } from "./doubles.test-util.js";
import { ExactSearch } from "./exact-search.js";
import { HnswSearch } from "./hnsw-search.js";
import { loadHnswlib } from "./load-hnswlib.js";

const DIMENSIONS = 32;
const hnswlib = await loadHnswlib();
// Vitest lists these as skipped, with the reason.
const withGraph = (name, body) =>
  test(name, ({ skip }) => (hnswlib ? body() : skip("hnswlib-node was not compiled on this machine")));

function clusters(count) {
  let state = 1;
  const noise = () => {
    state = (state * 16_807) % (2 ** 31 - 1);
    return state / 2 ** 30 - 1;
  };
  const centres = Array.from({ length: 20 }, () => Array.from({ length: DIMENSIONS }, noise));
  return Array.from({ length: count }, (_, i) => unit(centres[i % 20].map((value) => value + 0.7 * noise())));
}

const scan = (vectors) =>
  new ExactSearch(Float32Array.from(vectors.flatMap((vector) => [...vector])), DIMENSIONS);

test("the exact scan ranks by cosine, the earlier vector winning a tie", () => {
  const search = new ExactSearch(Float32Array.of(0, 1, -1, 0, 0.6, 0.8, 0, -1), 2);
  expect(search.nearest(Float32Array.of(1, 0), 9)).toEqual([
    { place: 2, score: expect.closeTo(0.6, 6) },
    { place: 0, score: 0 },
    { place: 3, score: 0 },
    { place: 1, score: -1 },
  ]);
});

withGraph("finds 95% of the exact top 10 among clustered vectors", async () => {
  const all = clusters(4100);
  const vectors = scan(all.slice(100));
  const graph = await HnswSearch.create({ hnswlib, vectors });
  const found = all.slice(0, 100).flatMap((query) => {
    const exact = new Set(vectors.nearest(query, 10).map(({ place }) => place));
    return graph.nearest(query, 10).filter(({ place }) => exact.has(place));
  });
  expect(found.length).toBeGreaterThanOrEqual(950);
});

withGraph("gives all of 200 vectors, half of them equal, in the exact order", async () => {
  const distinct = clusters(200);
  const vectors = scan(distinct.map((vector, i) => (i % 2 ? distinct[1] : vector)));
  const graph = await HnswSearch.create({ hnswlib, vectors });
  for (const k of [0, 3, 200, 1000]) {
    expect(graph.nearest(distinct[1], k)).toEqual(vectors.nearest(distinct[1], k));
  }
  expect(graph.nearest(distinct[1], 200)).toHaveLength(200);
});
