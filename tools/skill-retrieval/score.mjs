// How often is the right skill shown for a reworded task, and any skill for an unrelated one? The library has one skill for each
// scenario of the app world's split, from each of three seeds in turn. The tasks in this folder are model-written and model-labelled.
//
//   npm run setup && node tools/skill-retrieval/score.mjs [validation | test]
import { appTasks, referenceSolution } from "../../packages/app-world/dist/index.js";
import { mean, shareInterval } from "../../packages/core/dist/index.js";
import { loadEncoder } from "../../packages/models/dist/index.js";
import { SkillLibrary } from "../../packages/skill-library/dist/index.js";
import { inRepository, printTable, readRows } from "../measurements.mjs";

const IN_LIBRARY = { validation: ["train", "dev"], test: ["train", "test-normal", "test-challenge"] };
const [part = "validation"] = process.argv.slice(2);
const tasks = readRows(inRepository("tools/skill-retrieval/tasks.jsonl")).filter(
  ({ split }) => split === part,
);
const encoder = await loadEncoder({ model: "sentence-transformers/all-MiniLM-L6-v2" });

/** The names that each task is shown. */
async function shownBy(by, seed) {
  const library = new SkillLibrary({ retrieval: { by, encoder } });
  for (const task of IN_LIBRARY[part].flatMap((split) => appTasks({ split, seed }))) {
    const { name, skill: source } = referenceSolution(task);
    library.add([{ ...task, name, source, taskId: task.id }]);
  }
  const rows = [];
  for (const { scenario, instruction } of tasks) {
    const { skills: shown } = await library.begin({ task: { id: "", scenario: "", instruction } });
    rows.push({ scenario, names: shown.map(({ name }) => name) });
  }
  return rows;
}

const table = [];
for (const by of ["ngram", "query-embedding", "meaning"]) {
  const runs = [];
  for (const seed of [0, 1, 2]) runs.push(await shownBy(by, seed));
  const reworded = runs.map((rows) => rows.filter(({ scenario }) => scenario));
  const unrelated = runs.map((rows) => rows.filter(({ scenario }) => !scenario));
  const share = (kind, holds) => {
    const { mean, interval } = shareInterval(kind.map((rows) => rows.map((row) => Number(holds(row)))));
    return `${mean.toFixed(2)} (${interval.map((end) => end.toFixed(2)).join(" to ")})`;
  };
  table.push([
    by,
    share(reworded, ({ scenario, names }) => names.includes(scenario)),
    share(reworded, ({ scenario, names }) => names[0] === scenario),
    mean(reworded.flat().map(({ names }) => names.length)).toFixed(1),
    share(unrelated, ({ names }) => names.length > 0),
  ]);
}
printTable(
  ["By", "The right skill is shown", "It is first", "Skills shown", "Any, for an unrelated task"],
  table,
);
