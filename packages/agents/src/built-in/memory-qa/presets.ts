/** The curricula paper's set-up at a small model's scale: one search by words, and RL alone. It needs no second model. */
export const PLAIN = {
  reranker: "none",
  neighbours: false,
  resolveDates: false,
  listMemories: 0,
  checkSpeaker: false,
  warmStart: 0,
  reward: "f1",
} as const;

/**
 * Hybrid search with a reranker, and a warm start. The agent's defaults include these settings, except with the tiny
 * model and in the quickstart.
 */
export const QUALITY = {
  retriever: "hybrid",
  reranker: "cross-encoder/ms-marco-MiniLM-L6-v2",
  neighbours: true,
  resolveDates: true,
  warmStart: 152,
} as const;

/**
 * These replace the agent's defaults when a preset or the tiny model is chosen, and a preset may override them. The
 * learning rate is higher, since RL may have no warm start to build on.
 */
export const UNDER_PRESETS = {
  favourNamed: false,
  warmStartEpochs: 1,
  steps: 100,
  groupSize: 8,
  temperature: 0.8,
  learningRate: 2e-4,
} as const;

/** He et al.'s set-up. */
export const PAPER = {
  ...PLAIN,
  model: "Qwen/Qwen2.5-7B-Instruct",
  form: "steps",
  reward: "token-f1",
  memories: 60,
  retriever: "dense",
  encoder: "sentence-transformers/all-MiniLM-L6-v2",
  abstain: false,
  splitBy: "shuffled",
  // Two epochs of curriculum A.
  steps: 304,
  groupSize: 4,
  groupsPerStep: 1,
  temperature: 1,
  maxTokens: 1024,
  learningRate: 5e-6,
  schedule: "cosine",
  warmupSteps: 30,
  weightDecay: 0.1,
} as const;
