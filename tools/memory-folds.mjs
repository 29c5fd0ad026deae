// Trains and scores the memory agent without touching LoCoMo's test. Its validation conversation has only 81 questions, so
// the 233 of the first two conversations are cut into three folds, and each is answered by a run on the others.
import { rmSync } from "node:fs";
import { inCache, randomStream, rememberIn, shuffled } from "../packages/core/dist/index.js";
import { readChats, splitChats } from "../packages/datasets/dist/index.js";
import { demonstration, evaluate, train } from "../packages/grpo/dist/index.js";
import { answerAgent, recallFrom } from "../packages/memory-qa/dist/index.js";
import { loadEncoder, loadPolicy, loadReranker } from "../packages/models/dist/index.js";
import { useBackend } from "../packages/tensor/dist/index.js";

const MAX_TOKENS = 16;

// Questions about one session often share their evidence, so a session stays in one fold.
const inOddSession = ({ evidence: [turn = ""] }) => Number(/\d+/.exec(turn)?.[0]) % 2 === 1;

export async function openFolds(data) {
  await useBackend({ threads: 1 });
  const dataset = await readChats(data);
  const { train: first, validation: second } = splitChats(dataset);
  const folds = [second, first.filter(inOddSession), first.filter((question) => !inOddSession(question))];
  const searching = {
    conversations: dataset.conversations,
    neighbours: true,
    resolveDates: true,
    listMemories: 3,
    encoder: await loadEncoder({ model: "intfloat/e5-small-v2" }),
    reranker: await loadReranker({ model: "cross-encoder/ms-marco-MiniLM-L6-v2" }),
    remember: rememberIn(inCache("recall")),
  };

  /** Trains a run in `out`, and scores each held-out question. The rest of an arm's fields are the trainer's. */
  async function playFold(heldOut, arm, out) {
    const {
      favourNamed = true,
      adapter,
      memories,
      secondSearch,
      reward = "strictF1",
      teach = (agent, question) => agent.teach(question),
      lessons = Infinity,
      lessonsNeedEvidence,
      trainsOn = () => true,
      ...training
    } = arm;
    const recall = recallFrom({ ...searching, favourNamed, memories });
    const agent = answerAgent({ recall, recallMore: secondSearch?.(recall), reward });
    const all = shuffled(folds.filter((fold) => fold !== heldOut).flat(), randomStream("pilots"));
    const evidenceShown = new Map();
    for (const question of all) evidenceShown.set(question, (await agent.score(question, "")).evidenceRecall);

    const policy = await loadPolicy({
      model: "HuggingFaceTB/SmolLM2-135M-Instruct",
      adapter,
      weights: "int8",
      precision: "fastest",
      maxMemory: 5e9,
    });
    const { tokenizer } = policy;
    const taught = await Promise.all(
      all
        .filter((question) => !lessonsNeedEvidence || evidenceShown.get(question) > 0)
        .slice(0, lessons)
        .map((question) => teach(agent, question)),
    );
    const playing = { policy, environment: agent.environment, maxTokens: MAX_TOKENS };
    rmSync(out, { recursive: true, force: true });
    await train({
      ...playing,
      tasks: all.filter((question) => trainsOn(evidenceShown.get(question))),
      demonstrations: taught
        .filter(({ turns }) => turns.every(({ action }) => tokenizer.encode(action).length <= MAX_TOKENS))
        .map((lesson) => demonstration({ tokenizer, ...lesson })),
      steps: 0,
      groupsPerStep: 4,
      temperature: 0.8,
      warmStartLearningRate: 5e-4,
      out,
      ...training,
    });
    const episodes = await evaluate({ ...playing, tasks: heldOut });
    policy.dispose();
    return Promise.all(episodes.map(({ answer, turns }, i) => agent.score(heldOut[i], answer, turns)));
  }

  return { folds, playFold };
}
