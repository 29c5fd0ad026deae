import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { tempFolder } from "#test-support";
import { corpus, embedded, inputError, wordEncoder } from "../doubles.test-util.js";
import { FolderFiles } from "./files.js";
import { built, contents, interrupted } from "./folders.test-util.js";
import { followIndex } from "./follow-index.js";
import { openIndex } from "./open-index.js";

vi.mock("./limits.js", () => ({ SEGMENT_SIZE: 8, BATCH_SIZE: 4, EXACT_LIMIT: 10, STALE_LOCK_MS: 2000 }));

const encoder = wordEncoder();
const passages = corpus(21).with(5, { id: "p5", text: "the secret plan" });
const NEW = { id: "p5", text: "the public plan" };
const edited = passages.with(5, NEW);
const updated = (folder, given, more) =>
  built({ folder, passages: given, encoder, ifChanged: "update", ...more });

/** All that an index can tell. */
async function answersOf(folder) {
  const index = await openIndex({ folder });
  const search = async (kind) =>
    (await index.retriever({ kind, encoder })).search({ query: "secret plan", topK: 99 });
  const answers = [index.fingerprint, await search("bm25"), await search("dense")];
  await index.close();
  return answers;
}

test.each([
  ["an edit", edited, [NEW.text]],
  ["a deletion", passages.toSpliced(5, 1), []],
  ["a shorter end", passages.slice(0, 5), []],
  ["a new first passage", [{ ...NEW, id: "new" }, ...passages.toSpliced(5, 1)], [NEW.text]],
  ["new ids and order", edited.map(({ id, text }) => ({ id: `x${id}`, text })).reverse(), [NEW.text]],
])(
  "after %s an index is as a new one, has embedded only new text, and holds no old",
  async (_, changed, texts) => {
    const [folder, counting] = [await built({ passages, encoder }), wordEncoder()];
    await updated(folder, changed.values(), { encoder: counting });
    expect(embedded(counting)).toEqual(texts);
    expect(await answersOf(folder)).toEqual(await answersOf(await built({ passages: changed, encoder })));
    expect(readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes("secret"))).toEqual(
      [],
    );
  },
);

test("an unrelated corpus is refused, and costs even an unfinished build nothing, unless it is to replace the index", async () => {
  const other = passages.map(({ id }) => ({ id, text: `other ${id}` }));
  for (const folder of [await built({ passages, encoder }), await interrupted({ passages, encoder }, 12)]) {
    const before = contents(folder);
    await expect(updated(folder, other)).rejects.toEqual(inputError("another corpus: of its 21 passages"));
    await expect(updated(folder, edited, { encoder: undefined })).rejects.toEqual(
      inputError("needs its encoder"),
    );
    expect(contents(folder)).toEqual(before);
    await updated(folder, other, { ifChanged: "replace" });
    expect(await answersOf(folder)).toEqual(await answersOf(await built({ passages: other, encoder })));
  }
});

test("a death within any write of an update leaves the old index, and the update can be made again, or another", async () => {
  const folder = await built({ passages, encoder });
  const old = await answersOf(folder);
  const remains = [];
  const { write } = FolderFiles.prototype;
  const spy = vi.spyOn(FolderFiles.prototype, "write").mockImplementation(async function (name, start, data) {
    await write.call(this, name, start, new Uint8Array(data.buffer, data.byteOffset, data.byteLength >> 1));
    remains.push(tempFolder());
    cpSync(folder, remains.at(-1), { recursive: true, filter: (path) => !path.includes("index-build") });
    return write.call(this, name, start, data);
  });
  await updated(folder, edited).finally(() => spy.mockRestore());
  expect(remains.length).toBeGreaterThan(20);

  const targets = [edited, edited.slice(1)];
  const expected = await Promise.all(
    targets.map(async (one) => answersOf(await built({ passages: one, encoder }))),
  );
  for (const [i, dead] of remains.entries()) {
    const counting = wordEncoder();
    expect(await answersOf(dead)).toEqual(old);
    await updated(dead, targets[i % 2], { encoder: counting });
    expect(await answersOf(dead)).toEqual(expected[i % 2]);
    expect(embedded(counting).filter((text) => text !== NEW.text)).toEqual([]);
  }
});

test("a damaged vector is not carried into the next edition", async () => {
  const folder = await built({ passages, encoder });
  const path = join(folder, "vectors.f32");
  writeFileSync(path, readFileSync(path).fill(7, 0, 4));
  await expect(updated(folder, edited)).rejects.toEqual(inputError("vectors.f32 fails its checksum"));
});

test("an index that was opened keeps its text through an update, and one that is followed takes the new", async () => {
  const folder = await built({ passages, encoder });
  const indexes = [await openIndex({ folder }), await followIndex({ folder })];
  onTestFinished(() => Promise.all(indexes.map((index) => index.close())));
  const retrievers = await Promise.all(indexes.map((index) => index.retriever({ kind: "hybrid", encoder })));
  const best = async (retriever) => (await retriever.search({ query: "the plan", topK: 1 })).hits[0].text;
  let isUpdating = true;
  const updating = updated(folder, edited).finally(() => {
    isUpdating = false;
  });
  while (isUpdating) expect(await best(retrievers[1])).toMatch(/^the \w+ plan$/);
  await updating;
  expect(await Promise.all(retrievers.map(best))).toEqual(["the secret plan", NEW.text]);
});
