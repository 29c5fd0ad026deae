import fc from "fast-check";
import { expect, test } from "vitest";
import { corpus, embedded, ids, inputError, wordEncoder } from "./doubles.test-util.js";
import { buildIndex, LiveIndex } from "./index.js";

test("after any edits, with searches between them, it ranks as a new index of what is left", async () => {
  const text = fc
    .array(fc.constantFrom("cat", "cats", "dog", "owl", "Zoë"), { minLength: 1 })
    .map((words) => words.join(" "));
  const edit = fc.record({
    id: fc.constantFrom(..."abcde"),
    text: fc.option(text, { freq: 3 }),
    search: fc.boolean(),
  });
  const kinds = fc.constantFrom("bm25", "dense", "hybrid");
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { size: "medium" }), text, kinds, async (edits, query, kind) => {
      const encoder = wordEncoder();
      const [live, left] = [new LiveIndex({ encoder, k1: 1, b: 0.5 }), new Map()];
      for (const { id, text, search } of [...edits, { id: "last", text: "fox" }]) {
        left.delete(id);
        if (text) {
          live.set({ id, text });
          left.set(id, { id, text });
        } else live.delete(id);
        if (search) await live.search({ query, topK: 1, kind });
      }
      const fresh = await (await buildIndex({ passages: left.values(), encoder })).retriever({
        kind,
        encoder,
        k1: 1,
        b: 0.5,
      });
      expect(await live.search({ query, topK: 9, kind })).toEqual(await fresh.search({ query, topK: 9 }));
    }),
    { seed: 1 },
  );
});

test("embeds each text once, also for searches at the same time, and sees an edit made while it waits", async () => {
  const encoder = wordEncoder();
  const index = new LiveIndex({ encoder });
  for (const passage of corpus(3)) index.set(passage);
  const searches = [1, 2].map(() => index.search({ query: "new", topK: 9 }));
  index.delete("p0");
  index.set({ id: "p9", text: "new" });
  for (const found of await Promise.all(searches)) expect(ids(found).sort()).toEqual(["p1", "p2", "p9"]);
  expect(embedded(encoder)).toHaveLength(2 + 3);
});

test("an empty index finds nothing, and dense search needs an encoder", async () => {
  expect(await new LiveIndex().search({ query: "a", topK: 5 })).toEqual({ hits: [] });
  await expect(new LiveIndex().search({ query: "a", topK: 5, kind: "dense" })).rejects.toEqual(
    inputError("needs an encoder"),
  );
});
