import { expect, test } from "vitest";
import { statementsOf } from "./statements.js";

test.each([
  ["See [the fees](a.md). They **rose**\nto `4`.", ["See the fees.", "They rose to `4`."]],
  ['<a id="x"></a>\n\n+ Default: `0`\n+ Name it <user> \\#1', ["Default: `0`", "Name it <user> #1"]],
  ["> Mind ~~the~~ step.\n\n---\n\n[a]: b.md", ["Mind ~~the~~ step."]],
  ["| Size | Fee |\n|---|---|\n| *Small* | 4 & 5 |", ["Size | Fee", "Small | 4 & 5"]],
  ["- [Fees](#fees)\n  - [Boats](#boats)\n- See ./Fees.md or `a?.B`.", ["See ./Fees.md or `a?.B`."]],
  [
    "Use [a port][1] (e.g. Oslo) in `rows[0][1]`. Ask Dr. Li.",
    ["Use a port (e.g. Oslo) in `rows[0][1]`.", "Ask Dr. Li."],
  ],
  ["东门开。西门关。", ["东门开。", "西门关。"]],
])("%j says %j", async (markdown, texts) => {
  expect(await statementsOf(markdown)).toEqual(texts.map((text) => ({ text })));
});

test("code is one statement, as it was written", async () => {
  expect(await statementsOf("```js\na(). B\n  *c*\n```")).toEqual([{ text: "a(). B\n  *c*", isCode: true }]);
});
