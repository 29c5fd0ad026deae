import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildIndex } from "@proj/retrieval";
import { expect, test } from "vitest";
import { folderWith, tempFolder } from "#test-support";
import { indexCorpus, loadRetriever } from "../calls/load-retriever.js";

test("an index whose documents were cut by earlier rules serves them, until they change", async () => {
  const [corpus, index] = [folderWith({ "fees.md": "| a | b |\n|---|---|\n| one | two |\n" }), tempFolder()];
  const passages = ["| a | b |\n|---|---|\n| one", "| two |"].map((body, i) => ({
    id: `fees.md#${i + 1}`,
    text: `"fees"\n${body}`,
  }));
  await (await buildIndex({ passages, folder: index })).close();

  expect(await indexCorpus({ corpus, out: index, retriever: "bm25" })).toMatchObject({ passages: 2 });
  const { retriever, close } = await loadRetriever({ corpus, index });
  expect((await retriever.search({ query: "two", topK: 1 })).hits).toMatchObject([passages[1]]);
  await close();

  writeFileSync(join(corpus, "fees.md"), "| a | b |\n|---|---|\n| one | three |\n");
  await expect(loadRetriever({ corpus, index })).rejects.toThrow("was built from another corpus");
});

test("an index follows its documents, and so does a retriever that is open", async () => {
  const corpus = folderWith({
    "a.md": "Apples",
    "b.html": "<p>Boats</p>",
    "c.md": "Cats",
    "x.pdf": "broken",
  });
  const [out, warnings] = [tempFolder(), []];
  const onProgress = ({ type, message }) => type === "warning" && warnings.push(message);
  const update = () => indexCorpus({ corpus, out, retriever: "bm25", onProgress });
  expect(await update()).toMatchObject({ passages: 3, unread: [{ file: "x.pdf" }] });
  const { retriever, close } = await loadRetriever({ index: out });
  const texts = async () => (await retriever.search({ query: "z", topK: 9 })).hits.map(({ text }) => text);

  writeFileSync(join(corpus, "a.md"), "Apricots");
  renameSync(join(corpus, "b.html"), join(corpus, "d.html"));
  rmSync(join(corpus, "c.md"));
  await update();
  expect(await texts()).toEqual(['"a"\nApricots', '"d"\nBoats']);
  expect(warnings).toEqual([1, 2].map(() => expect.stringContaining("x.pdf is damaged")));
  await close();

  const other = folderWith({ "a.md": "Ants", "d.html": "Dogs" });
  await expect(indexCorpus({ corpus: other, out, retriever: "bm25" })).rejects.toThrow("another corpus");
});

test("a document whose bytes are the same is not read again, and a record of another build is not trusted", async () => {
  const [corpus, out] = [folderWith({ "a.md": "# One\nApples\n# Two\nPears" }), tempFolder()];
  const passagesWith = async (changes) => {
    const path = join(out, "documents.json");
    const record = JSON.parse(readFileSync(path, "utf8"));
    const documents = [{ ...record.documents[0], ids: ["a.md#1"] }];
    writeFileSync(path, JSON.stringify({ ...record, documents, ...changes }));
    return (await indexCorpus({ corpus, out, retriever: "bm25" })).passages;
  };
  await indexCorpus({ corpus, out, retriever: "bm25" });
  expect([await passagesWith({}), await passagesWith({ fingerprint: "other" })]).toEqual([1, 2]);
});
