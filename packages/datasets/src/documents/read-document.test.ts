import { sum } from "@proj/core";
import fc from "fast-check";
import { Lexer } from "marked";
import { expect, onTestFinished, test, vi } from "vitest";
import { collect } from "../qa.test-util.js";
import { writeScratch } from "../write-scratch.test-util.js";
import { cutText } from "./cut-text.js";
import { estimateTokens } from "./estimate-tokens.js";
import { markdownBlocks } from "./markdown-blocks.js";
import { readDocument } from "./read-document.js";

const read = async (text, name) => (await collect(readDocument(writeScratch(text, name), name))).flat();
const words = (text) => text.split(/\s+/).length;

test.each(["\n", "\r\n"])(
  "cuts at headings, not at comments in code, and drops nothing (%j)",
  async (newline) => {
    const markdown =
      "---\ntags: x\n---\nLead.\n\n# Guide\n## Setup\n```sh\n# comment\n```\n\n[a]: /one\n\n[a]: /two\n## Empty\nUse\n---\nRun it.\n";
    expect(await read(markdown.replaceAll("\n", newline), "setup.md")).toEqual(
      [
        '"setup"\ntags: x\n\nLead.',
        '"Guide > Setup"\n```sh\n# comment\n```\n\n[a]: /one\n\n[a]: /two',
        '"Guide > Empty"\nEmpty',
        '"Guide > Use"\nRun it.',
      ].map((text, place) => ({ id: `setup.md#${place + 1}`, text })),
    );
  },
);

test("cuts wrapped prose between sentences, and leaves no tiny tail", () => {
  const sentence = `Start ${"word\n".repeat(13)}end. `;
  expect(cutText([sentence.repeat(13)]).map(words)).toEqual([90, 105]);
});

test("keeps a paragraph whole where it can", () => {
  expect(cutText([60, 30, 60].map((count) => "Go. ".repeat(count))).map(words)).toEqual([90, 60]);
});

const body = ({ text }) => text.slice(text.indexOf("\n") + 1);
const squeezed = (text) => text.replace(/\s/g, "");

test.each([
  ["---\nlast-updated: 2024-01-05\ntitle: Refunds\n---\n", "Refunds"],
  ["---\n# a comment\ntitle: 'It''s: due' # another\n---\n", "It's: due"],
  ["---\ntags: x\n# a comment\n...\n", "notes"],
  ["--- \n\ntitle: >\n  Two\n  lines\n--- \n", "Two lines"],
  ["---\ntitle: Not: valid\nauthor:\n  title: Dr\n---\n", "Not: valid"],
  ['+++\n# a comment\ntitle = "Hugo"\n+++\n', "Hugo"],
  ["---\n---\n", "notes"],
  ["\n---\n\n# a comment\ntitle: Late\n---\n", "Late"],
])("takes the title of the front matter %j", async (matter, title) => {
  const passages = await read(`${matter}Text.`, "notes.md");
  expect(passages.map(({ text }) => text.split("\n")[0])).toEqual([`"${title}"`]);
  expect(squeezed(body(passages[0]))).toBe(squeezed(`${matter.replace(/^[-+.]{3}/gm, "")}Text.`));
});

test("takes rules around a heading for no front matter", async () => {
  expect((await read("---\n\n# Guide\n\nNote: this.\n\n---\n", "a.md")).at(-1).text).toBe(
    '"Guide"\nNote: this.\n\n---',
  );
});

test.each([
  ["", 12, "It ships in a week. Returns are free. "],
  ["", 400, "a"],
  ["> ", 12, "一周内发货。退货免费。"],
])("cuts a table between rows, each piece with the header (%#)", async (prefix, count, cell) => {
  const header = [`${prefix}| Item | Terms |`, `${prefix}|---|:--|`];
  const rows = Array.from({ length: count }, (_, i) => `${prefix}| item ${i} | ${cell.repeat(3)}|`);
  const pieces = (await read([...header, ...rows].join("\n"), "a.md")).map((piece) =>
    body(piece).split("\n"),
  );
  expect(pieces.length).toBeGreaterThan(2);
  expect(pieces.map((lines) => lines.slice(0, 2))).toEqual(pieces.map(() => header));
  expect(pieces.flatMap((lines) => lines.slice(2))).toEqual(rows);
});

test("repeats the header over the parts of a row that cannot fit", async () => {
  const [header, row] = ["| Terms |\n|---|\n", `| ${"Returns are free. ".repeat(300)}|`];
  const pieces = (await read(header + row, "a.md")).map(body);
  expect(pieces.filter((piece) => !piece.startsWith(header) || estimateTokens(piece) > 390)).toEqual([]);
  expect(squeezed(pieces.map((piece) => piece.slice(header.length)).join(""))).toBe(squeezed(row));
});

test("shortens a heading that would fill its passages, and keeps its text", async () => {
  const heading = "很长的标题".repeat(100);
  const passages = await read(`# ${heading}\n## Part\nText.`, "a.md");
  expect(passages.filter(({ text }) => estimateTokens(text) > 390)).toEqual([]);
  expect(squeezed(passages.map(body).join(""))).toBe(`#${heading}Text.`);
});

/** Each with the most UTF-16 units of it that fit in 400 of SmolLM2's tokens and in 256 of BERT's. */
const DENSE = [
  ["总部位于北京成立于", 250],
  ["กรุงเทพมหานครเป็นเมืองหลวง", 200],
  ["if(a[i]!==b[i]){n++;}", 280],
  ["7", 400],
  ["👨‍👩‍👧🇳🇴", 200],
];

test.each(DENSE)("cuts %s to fit, between characters", async (unit, most) => {
  const characters = (text) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  const text = unit.repeat(2000 / unit.length);
  const pieces = (await read(text, "a.txt")).map(body);
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThanOrEqual(most);
  expect(pieces.flatMap(characters)).toEqual(characters(text));
});

const UNITS = [
  "word ",
  "End. ",
  "\n",
  "\n\n",
  "。",
  "x",
  " ",
  "\n> a\nlazy",
  "\n- item",
  "\n```\n",
  ...DENSE.map(([unit]) => unit),
];
const documents = (most) =>
  fc
    .array(fc.tuple(fc.constantFrom(...UNITS), fc.integer({ min: 1, max: most })), { minLength: 1 })
    .map((units) => units.map(([text, count]) => text.repeat(count)).join(""));

test("keeps every character in order, in passages within their limits", async () => {
  await fc.assert(
    fc.asyncProperty(documents(400), fc.constantFrom("a.md", "a.txt"), async (text, name) => {
      const passages = await read(text, name);
      // Each piece of a block of code gets fences of its own.
      const unfenced = (some) => squeezed(name === "a.md" ? some.replaceAll("```", "") : some);
      expect(unfenced(passages.map(body).join(""))).toBe(unfenced(text));
      for (const passage of passages) {
        expect(estimateTokens(passage.text)).toBeLessThanOrEqual(390);
        expect(passage.text.isWellFormed()).toBe(true);
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("does about ten times the work on ten times the text", async () => {
  // The time of these two can grow with the square of the length that they are given.
  const spies = [vi.spyOn(Lexer.prototype, "blockTokens"), vi.spyOn(Intl.Segmenter.prototype, "segment")];
  onTestFinished(() => vi.restoreAllMocks());
  async function workFor(text) {
    for (const spy of spies) spy.mockClear();
    await read(text, "a.md");
    return sum(spies.flatMap(({ mock }) => mock.calls.map(([given]) => given.length ** 2)));
  }
  await fc.assert(
    fc.asyncProperty(documents(3), async (unit) => {
      const text = `${unit}.`.repeat(16_000 / (unit.length + 1));
      expect(await workFor(text.repeat(10))).toBeLessThan(20 * (await workFor(text)));
    }),
    { seed: 1, numRuns: 4, examples: [["\n> a quote\nand its lazy line"]] },
  );
});

test.each([
  ["```sh\n", "# a comment\n", "```\n"],
  ["<!--\n", "# hidden\n\n", "-->\n"],
  ["- item\n", "  # inside\n", ""],
  ["", "- item\n", ""],
  ["", "> a quote\nand its lazy line\n", ""],
])("reads a block of any length as one (%#)", (opening, line, closing) => {
  const block = opening + line.repeat(1500) + closing;
  expect(markdownBlocks(`${block}# Next\n`, "a.md").map(({ text }) => text)).toEqual([block, "# Next\n"]);
});

test("loses no paragraph of a text that is read in several windows", async () => {
  const paragraphs = Array.from({ length: 3000 }, (_, place) => `${place}${" word".repeat(79)}`);
  const passages = await read(paragraphs.join("\n\n"), "long.txt");
  expect(passages.map(({ text }) => text)).toEqual(paragraphs.map((text) => `"long"\n${text}`));
});

test("refuses quotes or lists that are nested beyond the limit", async () => {
  expect(await read(`${"> ".repeat(100)}Deep`, "a.md")).toHaveLength(1);
  for (const mark of ["> ", "- "])
    await expect(read(`${mark.repeat(9000)}Deep`, "a.md")).rejects.toThrow("deeper than the limit of 100");
});
