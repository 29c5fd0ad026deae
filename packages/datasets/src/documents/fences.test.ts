import { expect, test } from "vitest";
import { folderWith } from "#test-support";
import { withWholeFences } from "./fences.js";
import { placeOf } from "./place.js";
import { readCorpus } from "./read-corpus.js";
import { statementsOf } from "./statements.js";

test.each([
  [
    ["A\n```js\nb", "c", "d\n```\nE"],
    ["A\n```js\nb\n```", "```\nc\n```", "```\nd\n```\nE"],
  ],
  [
    ["````\n```", "```\n````"],
    ["````\n```\n````", "````\n```\n````"],
  ],
  [
    ["```a``` b", "c"],
    ["```a``` b", "c"],
  ],
])("%j becomes %j", (cut, whole) => {
  expect(withWholeFences(cut)).toEqual(whole);
});

test("a long list is cut between its items", async () => {
  const items = Array.from(
    { length: 40 },
    (_, i) => `- \`tool${i}\` lets you\n  do a thing or two with [it](./Tool.md)`,
  );
  const statements = [];
  for await (const passage of readCorpus(folderWith({ "a.md": items.join("\n") })))
    statements.push(...(await statementsOf(placeOf(passage).body)));
  expect(statements).toEqual(
    items.map((_, i) => ({ text: `\`tool${i}\` lets you do a thing or two with it` })),
  );
});

test("code that fills several passages is code in each, and loses no line", async () => {
  const lines = Array.from({ length: 90 }, (_, i) => `app.Get("/${i}", reply)`);
  const folder = folderWith({
    "a.md": `# Routes\n\nAdd these:\n\n~~~js\n${lines.join("\n")}\n~~~\n\nThen start it.`,
  });
  const statements = [];
  for await (const passage of readCorpus(folder))
    statements.push(...(await statementsOf(placeOf(passage).body)));
  const code = statements.filter(({ isCode }) => isCode).map(({ text }) => text);
  expect(code.length).toBeGreaterThan(2);
  expect(code.join("\n")).toBe(lines.join("\n"));
  expect(statements.filter(({ isCode }) => !isCode)).toEqual([
    { text: "Add these:" },
    { text: "Then start it." },
  ]);
});
