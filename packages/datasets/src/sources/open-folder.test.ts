import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readCorpus } from "../documents/read-corpus.js";
import { inputError } from "../input-error.test-util.js";
import { catchWarnings, collect, jsonLines } from "../qa.test-util.js";
import { writeFolder } from "../write-scratch.test-util.js";
import { describeFile } from "./describe-file.js";
import { readQuestions } from "./read-dataset.js";

const set = (...ids) =>
  jsonLines(...ids.map((id) => ({ id, question: "Why?", golden_answers: ["So"], type: "own" })));
const ids = async (folder) => (await collect(readCorpus(folder))).map(({ id }) => id);

test("makes a set of each question file, and renames the ids of sets that collide", async () => {
  const folder = writeFolder({
    "NQ.jsonl": set("test_0", "test_1"),
    "2wiki.jsonl.gz": gzipSync(set("test_0")),
    "popqa-00000-of-00002.jsonl": set("p0"),
    "popqa-00001-of-00002.jsonl": set("p1"),
    "README.md": "About",
  });
  const { format, questions } = await readQuestions(folder);
  expect([format, ...questions.map(({ id }) => id)]).toEqual([
    "flashrag",
    "2wiki:test_0",
    "nq:test_0",
    "nq:test_1",
    "p0",
    "p1",
  ]);
  expect((await describeFile(folder)).byType).toEqual({ "2wiki": 1, nq: 2, popqa: 2 });
});

test("reads a BEIR folder, whose evidence is what scores above 0", async () => {
  const folder = join(
    writeFolder({
      "rivers/corpus.jsonl": jsonLines(...["a", "b", "c"].map((_id) => ({ _id, title: "", text: _id }))),
      "rivers/queries.jsonl": jsonLines({ _id: "q", text: "danube" }),
      "rivers/qrels/test.tsv": "query-id\tcorpus-id\tscore\nq\ta\t0\nq\tb\t2\nabsent\tc\t1\n",
    }),
    "rivers",
  );
  expect((await readQuestions(folder)).questions).toEqual([
    {
      id: "q",
      question: "danube",
      answers: [],
      type: "rivers",
      evidence: ["b"],
      scoring: { scorer: "search-r1" },
    },
  ]);
  expect(await ids(folder)).toEqual(["a", "b", "c"]);
  expect(await describeFile(folder)).toMatchObject({ format: "beir", questions: 1, passages: 3 });
  await expect(describeFile(join(folder, "qrels/test.tsv"))).rejects.toThrow(
    inputError("only BEIR's judgements"),
  );
});

test("keeps apart the made-up ids of a corpus's shards", async () => {
  const shard = jsonLines({ text: "x" });
  expect(await ids(writeFolder({ "a.jsonl": shard, "b.jsonl": shard }))).toEqual(["a.jsonl#0", "b.jsonl#0"]);
});

test("walks documents in order, round a loop of links, and names what it skips", async () => {
  const warnings = catchWarnings();
  const names = [
    "z.TXT",
    "guide/setup.md",
    "README.md",
    ".git/x.md",
    "node_modules/x.md",
    "package.json",
    "a.png",
  ];
  const folder = writeFolder({ ...Object.fromEntries(names.map((name) => [name, "Text"])), "empty.md": "" });
  symlinkSync(folder, join(folder, "guide/loop"), "junction");
  expect(await ids(folder)).toEqual(["README.md#1", "guide/setup.md#1", "z.TXT#1"]);
  expect(warnings).toEqual([expect.stringContaining("Skipped a.png, package.json in")]);
});

test.each([
  [{ "package.json": '{ "name": "x" }' }, [], "Skipped package.json in"],
  [{ "data.csv": "year,sales\n2020,5" }, [], "Skipped data.csv in"],
  [{ "settings.json": "{ broken" }, [], "Skipped settings.json in"],
  [{ "data.csv": "question,answer\nWhy?,So" }, [], "Skipped data.csv in"],
  [{ "data/sales.csv": "year\n2020" }, [], "Skipped data/sales.csv in"],
  [{ "events.jsonl": '{"level":1}' }, [], "Skipped events.jsonl in"],
  [{ "notes.jsonl": '{"page_content":"x"}', "a.png": "x" }, ["0"], "Skipped a.png in"],
  [{ "data.csv": "id,text\nrow,Text", "a.png": "x" }, ["row"], "Skipped a.png in"],
])("reads a README beside %j", async (files, rows, warning) => {
  const warnings = catchWarnings();
  expect(await ids(writeFolder({ "README.md": "Text", ...files }))).toEqual([...rows, "README.md#1"]);
  expect(warnings).toEqual([expect.stringContaining(warning)]);
});

test("tells a data set's paperwork from documents", async () => {
  const warnings = catchWarnings();
  const corpus = { "corpus.jsonl": jsonLines({ text: "x" }) };
  expect(await ids(writeFolder({ "README.md": "Card", "package.json": "{}", ...corpus }))).toEqual(["0"]);
  expect(warnings).toEqual([expect.stringContaining("Skipped README.md, package.json in")]);
  expect(await ids(writeFolder({ "notice-period.md": "Text", ...corpus }))).toEqual(["notice-period.md#1"]);
  await expect(ids(writeFolder({ "README.md": "Card", "corpus.jsonl": "{ broken" }))).rejects.toThrow(
    "corpus.jsonl",
  );
});

test("reads what links lead to once, under its own name, and counts a dangling link", async () => {
  const warnings = catchWarnings();
  const [folder, outside] = [writeFolder({ "v2/a.md": "Text" }), writeFolder({ "b.md": "Text" })];
  for (const name of ["more", "other"]) symlinkSync(outside, join(folder, name), "junction");
  symlinkSync(join(folder, "v2"), join(folder, "latest"), "junction");
  symlinkSync(join(folder, "v2/a.md"), join(folder, "alias.md"));
  symlinkSync(join(folder, "nowhere"), join(folder, "gone.md"));
  expect(await ids(folder)).toEqual(["more/b.md#1", "v2/a.md#1"]);
  expect(warnings).toEqual([expect.stringContaining("Skipped alias.md, gone.md in")]);
});

test("takes the questions or the documents of a mixed folder, as asked", async () => {
  catchWarnings();
  const folder = writeFolder({ "q.jsonl": set("1"), "docs/a.md": "Text" });
  expect((await readQuestions(folder)).questions).toHaveLength(1);
  expect(await ids(folder)).toEqual(["docs/a.md#1"]);
});

test.each([
  [{ "train/nq.jsonl": set("1"), "test/nq.jsonl": set("1") }, "has data files only in its subfolders"],
  [{ "a.png": "x" }, "has no Markdown, text, HTML, PDF, Word, JSON, CSV, Excel or Parquet files"],
  [{ "a.md": "x" }, "holds passages and no questions"],
])("refuses a folder that is not one of questions (%#)", async (files, fault) => {
  await expect(readQuestions(writeFolder(files))).rejects.toThrow(inputError(fault));
});
