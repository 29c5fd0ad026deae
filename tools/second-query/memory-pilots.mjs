// Compares ways to teach the memory agent its second query, on the folds of `../memory-folds.mjs`. It resumes.
//
//   npm run setup && node tools/second-query/memory-pilots.mjs --data locomo10.json [--arms "five memories;answer, RL"] [--out FOLDER]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { changeInterval, mean } from "../../packages/core/dist/index.js";
import { isStopWord } from "../../packages/retrieval/dist/index.js";
import { describeEstimate, packScores, printTable, resultsFile, unpackScores } from "../measurements.mjs";
import { openFolds } from "../memory-folds.mjs";

/** The agent's own lesson, with another query in it. */
const teachQuery = (queryFor) => async (agent, question) => {
  const lesson = await agent.teach(question);
  const environment = agent.environment(question);
  await environment.start();
  const action = ` ${queryFor(question)}\n`;
  const { observation } = await environment.step({ text: action });
  return { ...lesson, turns: [{ action, observation }, lesson.turns[1]] };
};
const keywordsOf = ({ question }) =>
  question
    .match(/[\p{L}\p{N}]{2,}/gu)
    .filter((word) => !isStopWord(word.toLowerCase()))
    .slice(-4)
    .join(" ");

const withQuestion = ({ more }) => more;
const alone =
  ({ more }) =>
  (asked, search) =>
    more({ ...asked, question: "" }, search);

const LESSONS = { warmStartEpochs: 3 };
const ANSWER = { ...LESSONS, secondSearch: withQuestion, teach: teachQuery(({ answer }) => answer) };
const KEYWORDS = { ...ANSWER, teach: teachQuery(keywordsOf) };
const RL = {
  secondSearch: withQuestion,
  lessons: 0,
  steps: 60,
  groupSize: 16,
  temperature: 0.6,
  learningRate: 5e-5,
  branchFrom: 1,
  branchEnding: "borrowed",
};
const BOLD_RL = {
  ...RL,
  temperature: 1,
  learningRate: 2e-4,
  schedule: "cosine",
  trainsOn: (evidenceShown) => evidenceShown < 1,
};
const LONG_RL = { ...BOLD_RL, steps: 150, temperature: 1.2, maxTurns: 1 };
/** The first arm is what the others are compared with. One with `from` goes on from that arm's adapter. */
const ARMS = {
  "five memories": { ...LESSONS, memories: 5 },
  answer: ANSWER,
  keywords: KEYWORDS,
  "answer, RL": { from: "answer", ...RL },
  "keywords, RL": { from: "keywords", ...RL },
  "answer, bold RL": { from: "answer", ...BOLD_RL },
  "keywords, bold RL": { from: "keywords", ...BOLD_RL },
  "answer, long RL on queries": { from: "answer", ...LONG_RL },
  "keywords alone, long RL on queries": { from: "keywords", ...LONG_RL, secondSearch: alone },
};

const { values } = parseArgs({
  options: {
    data: { type: "string" },
    arms: { type: "string", default: Object.keys(ARMS).join(";") },
    out: { type: "string", default: "runs/memory-query-pilots" },
  },
});
const measure = resultsFile(join(values.out, "summary.json"));
const { folds, playFold } = await openFolds(values.data);

const runOf = (name, fold) => join(values.out, `${name} ${fold}`.replaceAll(/\W+/g, "-"));

const scoresOn = (name, fold) =>
  measure(`${name}: fold ${fold}`, async () => {
    const { from, ...arm } = ARMS[name];
    if (from) await scoresOn(from, fold);
    const adapter = from && join(runOf(from, fold), "adapter");
    const rows = await playFold(folds[fold], { ...arm, adapter }, runOf(name, fold));
    return {
      evidence: packScores(rows.flatMap(({ evidenceRecall }) => evidenceRecall ?? [])),
      f1: packScores(rows.map(({ f1 }) => f1)),
    };
  });

const arms = [];
for (const name of values.arms.split(";")) {
  const scores = { name, evidence: [], f1: [] };
  for (const fold of folds.keys()) {
    const { evidence, f1 } = await scoresOn(name, fold);
    scores.evidence.push(...unpackScores(evidence));
    scores.f1.push(...unpackScores(f1));
  }
  arms.push(scores);
}
const [control] = arms;
printTable(
  ["Arm", "Evidence shown", `Less "${control.name}"`, "F1", `Less "${control.name}"`],
  arms.map((arm) => [
    arm.name,
    ...["evidence", "f1"].flatMap((score) => [
      mean(arm[score]).toFixed(3),
      describeEstimate(changeInterval([control[score]], [arm[score]])),
    ]),
  ]),
);
