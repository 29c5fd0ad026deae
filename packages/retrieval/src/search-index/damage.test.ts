import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { harm, orRefused } from "../../../../test-support/harm.js";
import { corpus, wordEncoder } from "../doubles.test-util.js";
import { openIndex } from "../index.js";
import { built } from "./folders.test-util.js";

vi.mock("./limits.js", () => ({ SEGMENT_SIZE: 8, BATCH_SIZE: 4, EXACT_LIMIT: 10, STALE_LOCK_MS: 2000 }));

const encoder = wordEncoder();

async function everyHit(folder) {
  const index = await openIndex({ folder });
  try {
    const retriever = await index.retriever({ kind: "hybrid", encoder });
    return await retriever.search({ query: "fox0 owl1", topK: 11 });
  } finally {
    await index.close();
  }
}

test("an index with any file damaged gives the same hits, or is refused", async () => {
  const folder = await built({ passages: corpus(11), encoder });
  const whole = await everyHit(folder);
  expect(whole.hits).toHaveLength(11);
  // The manifest alone has no checksum, so it gets half of the tries.
  const name = fc.oneof(fc.constant("index.json"), fc.constantFrom(...readdirSync(folder)));
  const property = fc.asyncProperty(name, harm, async (chosen, { apply }) => {
    const path = join(folder, chosen);
    const bytes = readFileSync(path);
    writeFileSync(path, apply(bytes));
    const outcome = await orRefused(everyHit(folder)).finally(() => writeFileSync(path, bytes));
    expect([whole, "refused"]).toContainEqual(outcome);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
