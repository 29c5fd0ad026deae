import { expect, test, vi } from "vitest";
import { corpus, inputError, wordEncoder } from "./doubles.test-util.js";
import { buildIndex, LiveIndex } from "./index.js";

vi.mock("./search-index/limits.js", () => ({
  SEGMENT_SIZE: 8,
  BATCH_SIZE: 4,
  EXACT_LIMIT: 10,
  STALE_LOCK_MS: 2000,
}));

const [passages, encoder] = [corpus(21), wordEncoder()];
const index = await buildIndex({ passages, encoder });
const live = new LiveIndex({ encoder });
for (const passage of passages) live.set(passage);

test.each([
  ["a scan of several segments", () => index.vectors({ encoder, exact: true })],
  ["their graphs", () => index.vectors({ encoder, exact: false })],
  ["a live index", () => live],
])("%s gives dense search's hits, each with its own vector", async (_, open) => {
  const [vector] = await encoder.embed({ texts: ["fox1 owl2"] });
  const found = await (await open()).nearest({ vector, topK: 30 });
  const { hits } = await live.search({ query: "fox1 owl2", topK: 30, kind: "dense" });
  expect(await Promise.all(found.map(async ({ read, score }) => ({ ...(await read()), score })))).toEqual(
    hits,
  );
  expect(found.map((neighbour) => neighbour.vector)).toEqual(
    await encoder.embed({ texts: hits.map(({ text }) => text) }),
  );
});

test("vectors are refused to another encoder, and by an index that has none", async () => {
  await expect(index.vectors({ encoder: wordEncoder({ fingerprint: "other" }) })).rejects.toEqual(
    inputError("was built with"),
  );
  await expect((await buildIndex({ passages })).vectors({ encoder })).rejects.toEqual(
    inputError("has no vectors"),
  );
  await expect(new LiveIndex().nearest({ topK: 1 })).rejects.toEqual(inputError("has no vectors"));
});
