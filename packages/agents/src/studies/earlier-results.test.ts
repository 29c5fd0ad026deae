import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { fileWith, readJson, SMALL_MODEL, tempFolder } from "#test-support";
import { cellFolder, runStudy } from "../index.js";

/** A study of one arm on three questions whose gold is 3.5, as a release that named no scorer stored these predictions. */
async function storedStudy(predictions) {
  const rows = ["a", "b", "c"].map((name) => `How long is pier ${name}?,3.5,It is 3.5 m.\n`);
  const data = fileWith("q.csv", `question,answer,context\n${rows.join("")}`);
  const shared = {
    study: "sapo",
    data,
    model: SMALL_MODEL,
    out: tempFolder(),
    retriever: "bm25",
    split: "all",
  };
  const run = (...arms) => runStudy({ ...shared, arms, seeds: [1], warmStart: 0, maxTokens: 3 });
  await run("rag");
  const folder = cellFolder(shared.out, { model: SMALL_MODEL, arm: "rag", variation: "", seed: 1 });
  const path = join(folder, "result-all.json");
  const result = readJson(path);
  result.rows = result.rows.map(({ id, type }, i) => {
    const em = Number(predictions[i] !== "");
    return {
      id,
      type,
      prediction: predictions[i],
      scores: { em, notFound: 0, foundButWrong: 1 - em, answerSeen: 1 },
    };
  });
  writeFileSync(path, JSON.stringify(result));
  return { run, isKept: () => readFileSync(path, "utf8") === JSON.stringify(result) };
}

it("scores stored predictions again before it compares them with a new arm's", async () => {
  const { run, isKept } = await storedStudy(["35", "35", "3.5"]);
  const { scorer, arms, claims } = await run("rag", "no-search");
  expect(arms[0].metrics).toEqual({ em: 1 / 3, notFound: 0, foundButWrong: 2 / 3, answerSeen: 1 });
  expect(arms[1].interval).toEqual([0, expect.closeTo(0.5615, 4)]);
  expect([scorer, claims[0].mean, isKept()]).toEqual(["own-answer", 1 / 3, true]);
});

it("tests a run that lost its untagged replies again, once it stands beside one that keeps them", async () => {
  const { run, isKept } = await storedStudy(["", "35", "3.5"]);
  expect([(await run("rag")).arms[0].mean, isKept()]).toEqual([1 / 3, true]);
  expect([(await run("rag", "no-search")).arms[0].metrics.wrongForm, isKept()]).toEqual([1, false]);
});

it("counts once the SGC that was stored with each task of a scenario", async () => {
  const cell = { model: SMALL_MODEL, arm: "prompt-only", variation: "", seed: 1 };
  const out = tempFolder();
  const sample = { split: "test-challenge", limit: 6, maxTokens: 1 };
  const run = () =>
    runStudy({ study: "sage", model: cell.model, arms: [cell.arm], seeds: [1], out, ...sample });
  await run();
  const path = join(cellFolder(out, cell), "result-test-challenge-6.json");
  const result = readJson(path);
  result.rows = result.rows.map(({ id, type, prediction }, i) => {
    const solved = Number(i < 3);
    return { id, type, prediction, scores: { tgc: solved, sgc: solved } };
  });
  writeFileSync(path, JSON.stringify(result));

  const [{ others }] = (await run()).arms;
  // Wilson's interval for 1 of 2. For 3 of 6 it would be 0.19 to 0.81.
  expect(others.sgc.interval).toEqual([expect.closeTo(0.0945, 4), expect.closeTo(0.9055, 4)]);
});
