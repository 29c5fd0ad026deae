// Compares ways to train the memory agent without touching LoCoMo's test. Its validation conversation has only 81 questions, so
// the 233 of the first two conversations are cut into three folds, and each is answered by a run on the others. It resumes.
//
//   npm run setup && node tools/memory-pilots.mjs --data locomo10.json [--arms "warm;cosine"] [--out FOLDER]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import {
  changeInterval,
  inCache,
  mean,
  randomStream,
  rememberIn,
  shuffled,
} from "../packages/core/dist/index.js";
import { readChats, splitChats } from "../packages/datasets/dist/index.js";
import { demonstration, evaluate, train } from "../packages/grpo/dist/index.js";
import { answerAgent, recallFrom } from "../packages/memory-qa/dist/index.js";
import { loadEncoder, loadPolicy, loadReranker } from "../packages/models/dist/index.js";
import { useBackend } from "../packages/tensor/dist/index.js";
import { describeEstimate, packScores, printTable, resultsFile, unpackScores } from "./measurements.mjs";

const MAX_TOKENS = 16;
const RL = { steps: 80, learningRate: 2e-4, schedule: "cosine" };
/** The rest of an arm's fields are the trainer's. The first arm is what the others are compared with. */
const ARMS = {
  warm: {},
  "warm, any speaker": { favourNamed: false },
  "warm, three epochs": { warmStartEpochs: 3 },
  "warm, evidence shown": { lessonsNeedEvidence: true, warmStartEpochs: 2 },
  cosine: RL,
  "evidence shown": { ...RL, tasksNeedEvidence: true },
  "official F1": { ...RL, reward: "f1" },
  gentle: { ...RL, learningRate: 5e-5, groupSize: 16, temperature: 0.6 },
  "48 lessons": { ...RL, lessons: 48 },
};

const { values } = parseArgs({
  options: {
    data: { type: "string" },
    arms: { type: "string", default: Object.keys(ARMS).join(";") },
    out: { type: "string", default: "runs/memory-pilots" },
  },
});
const measure = resultsFile(join(values.out, "summary.json"));

await useBackend({ threads: 1 });
const dataset = await readChats(values.data);
const { train: first, validation: second } = splitChats(dataset);
const searching = {
  conversations: dataset.conversations,
  neighbours: true,
  resolveDates: true,
  listMemories: 3,
  encoder: await loadEncoder({ model: "intfloat/e5-small-v2" }),
  reranker: await loadReranker({ model: "cross-encoder/ms-marco-MiniLM-L6-v2" }),
  remember: rememberIn(inCache("recall")),
};

// Questions about one session often share their evidence, so a session stays in one fold.
const inOddSession = ({ evidence: [turn = ""] }) => Number(/\d+/.exec(turn)?.[0]) % 2 === 1;
const FOLDS = [second, first.filter(inOddSession), first.filter((question) => !inOddSession(question))];

async function scoresOn(heldOut, arm) {
  const {
    favourNamed = true,
    reward = "strictF1",
    lessons = Infinity,
    lessonsNeedEvidence,
    tasksNeedEvidence,
    ...training
  } = arm;
  const agent = answerAgent({ recall: recallFrom({ ...searching, favourNamed }), reward });
  const all = shuffled(FOLDS.filter((fold) => fold !== heldOut).flat(), randomStream("pilots"));
  const withEvidence = [];
  for (const question of all)
    if ((await agent.score(question, "")).evidenceRecall > 0) withEvidence.push(question);

  const policy = await loadPolicy({
    model: "HuggingFaceTB/SmolLM2-135M-Instruct",
    weights: "int8",
    precision: "fastest",
    maxMemory: 5e9,
  });
  const { tokenizer } = policy;
  const taught = await Promise.all(
    (lessonsNeedEvidence ? withEvidence : all).slice(0, lessons).map(agent.teach),
  );
  const playing = { policy, environment: agent.environment, maxTokens: MAX_TOKENS };
  const out = mkdtempSync(join(tmpdir(), "memory-pilot-"));
  await train({
    ...playing,
    tasks: tasksNeedEvidence ? withEvidence : all,
    demonstrations: taught
      .filter(({ turns }) => tokenizer.encode(turns[0].action).length <= MAX_TOKENS)
      .map((lesson) => demonstration({ tokenizer, ...lesson })),
    steps: 0,
    groupsPerStep: 4,
    temperature: 0.8,
    warmStartLearningRate: 5e-4,
    out,
    ...training,
  });
  rmSync(out, { recursive: true });
  const episodes = await evaluate({ ...playing, tasks: heldOut });
  policy.dispose();
  return Promise.all(episodes.map(async ({ answer }, i) => (await agent.score(heldOut[i], answer)).f1));
}

const rows = [];
for (const name of values.arms.split(";")) {
  const scores = [];
  for (const [i, fold] of FOLDS.entries())
    scores.push(
      ...unpackScores(
        await measure(`${name}: fold ${i}`, async () => packScores(await scoresOn(fold, ARMS[name]))),
      ),
    );
  rows.push([name, scores]);
}
printTable(
  ["Arm", "F1", `Less "${rows[0][0]}"`],
  rows.map(([name, scores]) => [
    name,
    mean(scores).toFixed(3),
    describeEstimate(changeInterval([rows[0][1]], [scores])),
  ]),
);
