import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { tempFolder } from "#test-support";
import { harm, orRefused } from "../../../../test-support/harm.js";
import { corpus, ids, inputError, unit, wordEncoder } from "../doubles.test-util.js";
import { Bm25, buildIndex, openIndex } from "../index.js";
import { built } from "./folders.test-util.js";

vi.mock("./limits.js", () => ({ SEGMENT_SIZE: 8, BATCH_SIZE: 4, EXACT_LIMIT: 10, STALE_LOCK_MS: 2000 }));

const passages = corpus(21);
const encoder = wordEncoder();
const WAYS = [
  { kind: "bm25" },
  { kind: "dense", exact: true },
  { kind: "dense", exact: false },
  { kind: "hybrid" },
];

async function opened(options) {
  const index = await openIndex(options);
  onTestFinished(() => index.close());
  return index;
}

test("BM25 over packed segments gives Bm25's hits and scores, in any script", async () => {
  const word = fc.constantFrom(
    "cat",
    "cats",
    "dog",
    "the",
    "Zoë",
    "猫",
    "𠮷",
    "﨑",
    "ß",
    "\ud800",
    '"\n',
    "",
  );
  const text = fc.array(word).map((words) => words.join(" "));
  const texts = fc.array(text, { minLength: 1, maxLength: 30, size: "max" });
  await fc.assert(
    fc.asyncProperty(texts, text, fc.nat(35), async (all, query, topK) => {
      const given = all.map((text, place) => ({ id: String(place), text }));
      const retriever = await (await buildIndex({ passages: given })).retriever({ kind: "bm25" });
      const plain = new Bm25({ passages: given, k1: 1.2, b: 0.9 });
      expect(await retriever.search({ query, topK })).toEqual(await plain.search({ query, topK }));
    }),
    { seed: 1 },
  );
});

test("a dense score is the cosine, and hybrid search blends it with BM25's", async () => {
  const vectors = { "red fox": [0, 1], hound: [4, 3], "fox den": [3, 4], fox: [1, 0] };
  const embed = vi.fn(async ({ texts }) => texts.map((text) => unit(vectors[text])));
  const plane = wordEncoder({ dimensions: 2, embed });
  const given = ["red fox", "hound", "fox den"].map((text) => ({ id: text, text }));
  const index = await buildIndex({ passages: given, encoder: plane });
  const scores = async (kind) => {
    const { hits } = await (await index.retriever({ kind, encoder: plane })).search({
      query: "fox",
      topK: 3,
    });
    return hits.map(({ id, score }) => `${id} ${score.toFixed(3)}`);
  };
  expect(await scores("dense")).toEqual(["hound 0.800", "fox den 0.600", "red fox 0.000"]);
  expect(await scores("hybrid")).toEqual(["fox den 0.875", "red fox 0.500", "hound 0.500"]);
  expect(embed.mock.calls.map(([{ kind }]) => kind)).toEqual(["passage", "query", "query"]);
});

test.each(WAYS)("%j gives the same on disk as in memory, alone or beside other searches", async (way) => {
  const index = await opened({ folder: await built({ passages, encoder }) });
  const onDisk = await index.retriever({ ...way, encoder });
  const inMemory = await (await buildIndex({ passages, encoder })).retriever({ ...way, encoder });
  const searches = passages.map(({ text }, place) => ({ query: text, topK: 1 + place }));
  const together = await Promise.all(searches.map((search) => onDisk.search(search)));
  for (const [place, search] of searches.entries()) {
    expect(together[place]).toEqual(await inMemory.search(search));
    expect(ids(together[place])[0]).toBe(`p${place}`);
  }
});

test.each(WAYS)("%j takes a k beyond the index, and refuses one that is no count", async (way) => {
  const folder = tempFolder();
  const given = corpus(200).map(({ id, text }, place) => ({ id, text: place % 2 ? "twin" : text }));
  for (const [size, topK] of [
    [1, 5],
    [3, 5],
    [3, 0],
    [200, 200],
  ]) {
    const grown = await buildIndex({
      passages: given.slice(0, size),
      encoder,
      ...(size < 200 && { folder }),
    });
    const retriever = await grown.retriever({ ...way, encoder });
    const found = ids(await retriever.search({ query: "twin", topK }));
    expect(new Set(found).size).toBe(Math.min(size, topK));
    if (size === 200) expect(found.slice(0, 3)).toEqual(["p1", "p3", "p5"]);
    for (const bad of [-1, 1.5]) {
      await expect(retriever.search({ query: "twin", topK: bad })).rejects.toEqual(inputError("topK"));
    }
    await grown.close();
  }
});

test("gets a passage by id, also when two ids share a checksum, until it is closed", async () => {
  const given = [
    { id: "plumless", text: "Zoë\n" },
    { id: "buckeroo", text: "" },
  ];
  const index = await opened({ folder: await built({ passages: given }) });
  expect(await Promise.all(["plumless", "buckeroo", "none"].map(index.get))).toEqual([...given, undefined]);
  const retriever = await index.retriever({ kind: "bm25" });
  await index.close();
  await expect(retriever.search({ query: "a", topK: 1 })).rejects.toThrow("is closed");
});

test("an open index keeps answering as it did while its folder grows", async () => {
  const folder = await built({ passages: corpus(11), encoder });
  const index = await opened({ folder });
  await built({ folder, passages, encoder });
  const retriever = await index.retriever({ kind: "hybrid", encoder });
  expect((await retriever.search({ query: "item20", topK: 30 })).hits).toHaveLength(11);
});

test("checks the corpus, if given one", async () => {
  const folder = await built({ passages });
  const { fingerprint } = await buildIndex({ passages });
  expect(await opened({ folder, passages })).toMatchObject({ size: 21, fingerprint });
  for (const other of [corpus(20), corpus(22), passages.toReversed()]) {
    await expect(openIndex({ folder, passages: other })).rejects.toEqual(
      inputError(/another corpus.*"p2[01]"/),
    );
    expect((await buildIndex({ passages: other })).fingerprint).not.toBe(fingerprint);
  }
  await expect(openIndex({ folder: join(folder, "none") })).rejects.toEqual(inputError("no search index"));
});

test("dense search needs vectors, and the encoder that made them under any name", async () => {
  const plain = await buildIndex({ passages });
  await expect(plain.retriever({ kind: "dense", encoder })).rejects.toEqual(
    inputError("no vectors.*with an encoder"),
  );
  const index = await buildIndex({ passages, encoder });
  expect([plain.encoder, index.encoder]).toEqual([undefined, { name: "words", fingerprint: "words-1" }]);
  await index.retriever({ kind: "dense", encoder: wordEncoder({ name: "moved" }) });
  for (const [options, message] of [
    [{ kind: "hybrid" }, 'needs its encoder, "words"'],
    [{ kind: "dense", encoder: wordEncoder({ fingerprint: "words-2" }) }, "words-1.*words-2"],
    [{ kind: "sparse" }, "kind must be"],
    [{ kind: "bm25", b: 2 }, "b must be"],
  ]) {
    await expect(index.retriever(options)).rejects.toEqual(inputError(message));
  }
});

test("names any file that is cut off, changed or missing", async () => {
  const whole = await built({ passages: corpus(11), encoder });
  const harms = {
    cut: (path) => writeFileSync(path, readFileSync(path).subarray(0, -5)),
    changed: (path) =>
      writeFileSync(
        path,
        readFileSync(path).map((byte, i) => (i === 20 ? ~byte : byte)),
      ),
    missing: rmSync,
  };
  for (const name of readdirSync(whole)) {
    for (const [how, harm] of Object.entries(harms)) {
      if (how === "missing" && /^(graph|index)/.test(name)) continue;
      const folder = tempFolder();
      cpSync(whole, folder, { recursive: true });
      harm(join(folder, name));
      const searching = opened({ folder })
        .then((index) => index.retriever({ kind: "hybrid", encoder }))
        .then((retriever) => retriever.search({ query: "fox0", topK: 11 }));
      await expect(searching, `${name} ${how}`).rejects.toEqual(inputError(`damaged: ${name}`));
    }
  }
});

test("names a newer format, and a manifest whose numbers were changed", async () => {
  const folder = await built({ passages });
  const path = join(folder, "index.json");
  const manifest = JSON.parse(readFileSync(path, "utf8"));
  for (const [change, message] of [
    [{ version: 4 }, "format version 4"],
    [{ segments: manifest.segments.slice(1) }, "damaged: index.json"],
    [{ rowsCrc: "none" }, "damaged: index.json"],
  ]) {
    writeFileSync(path, JSON.stringify({ ...manifest, ...change }));
    await expect(openIndex({ folder })).rejects.toEqual(inputError(message));
    await expect(built({ folder, passages })).rejects.toEqual(inputError(message));
  }
});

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
  await fc.assert(property, { seed: 1, numRuns: 50 });
});
