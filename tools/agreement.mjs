// The largest gap between our log-probabilities and transformers' in fp32, over the golden cases in fixtures/.
//
//   npm run setup && node tools/agreement.mjs
import { readdirSync, readFileSync } from "node:fs";
import { loadPolicy } from "../packages/models/dist/index.js";
import { inRepository, printTable } from "./measurements.mjs";

const read = (path) => JSON.parse(readFileSync(inRepository(`fixtures/${path}`), "utf8"));
const small = readdirSync(inRepository("fixtures/models")).map((name) => [
  name,
  inRepository(`fixtures/models/${name}`),
  read(`models/${name}/golden.json`),
]);
const real = Object.entries(read("smollm2.json")).map(([name, golden]) => [name, name, golden]);

const rows = [];
for (const [name, model, { cases }] of [...real, ...small]) {
  const sequences = cases.map(({ promptIds, tokenIds }) => ({
    tokens: [...promptIds, ...tokenIds],
    mask: [...promptIds.map(() => 0), ...tokenIds.map(() => 1)],
  }));
  const expected = cases.flatMap(({ logprobs }) => logprobs);
  const row = [name, expected.length];
  for (const precision of ["fp32", "bf16"]) {
    const policy = await loadPolicy({ model, precision, train: "nothing" });
    const gaps = (await policy.score({ sequences }))
      .flat()
      .map((logprob, i) => Math.abs(logprob - expected[i]));
    row.push(
      Math.max(...gaps).toExponential(0),
      (gaps.reduce((sum, gap) => sum + gap) / gaps.length).toExponential(0),
    );
    policy.dispose();
  }
  rows.push(row);
}
printTable(["Model", "Tokens", "fp32, largest", "fp32, mean", "bf16, largest", "bf16, mean"], rows);
