import { expect, test, vi } from "vitest";
import { corpus, ids, wordEncoder } from "./doubles.test-util.js";
import { buildIndex } from "./index.js";

const attempts = vi.hoisted(() => ({ count: 0 }));
vi.mock("hnswlib-node", () => {
  attempts.count++;
  throw new Error("Could not locate the bindings file.");
});

test("hnswlib-node is loaded on first use, and without it dense search scans, with one warning", async () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const encoder = wordEncoder();
  for (const round of [0, 1]) {
    const index = await buildIndex({ passages: corpus(9), encoder });
    await index.retriever({ kind: "dense", encoder });
    expect(warn).toHaveBeenCalledTimes(round);
    if (round === 0) expect(attempts.count).toBe(0);
    const retriever = await index.retriever({ kind: "dense", encoder, exact: false });
    expect(ids(await retriever.search({ query: "fox1 owl2 item7", topK: 1 }))).toEqual(["p7"]);
  }
  expect(warn).toHaveBeenCalledExactlyOnceWith(
    expect.stringContaining("scans every vector"),
    expect.anything(),
  );
});
