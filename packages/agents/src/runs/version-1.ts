/**
 * A run of version 1 stored its pipeline's defaults and what the user gave. It left out its agent's name, its prompts and
 * the libraries' defaults. Those stand here as they were then, and must never change.
 */
import { createReadStream, existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { omit } from "@proj/core";
import type { RunConfig } from "@proj/grpo";
import type { Values } from "../context/values.js";

const ANSWER_PROMPTS = {
  short: "Answer the question from these dated memories, in a few words.",
  prefill: "Short answer:",
  steps: `You answer questions about past conversations from dated memories, in three steps.
1. Put the numbers of the memories that matter between <selected_memories> and </selected_memories>.
2. Think them through between <reasoning> and </reasoning>. Where two conflict, trust the newer.
3. Answer in a few words between <answer> and </answer>.`,
  abstain: 'If they do not say, answer "Not mentioned".',
};

const SHARED = { thinking: "template", loraRank: 16, objective: "grpo", reward: "f1" };
const SAPO = { sapoWeight: 0.1, sapoThreshold: 1, sapoMode: "strict", sapoCondition: "both" };
const CHATS = { adversarial: false, resolveDates: false, form: "short" };
const SEARCH = {
  searchMode: "agent",
  layout: "reply",
  think: false,
  freshPassages: false,
  repeatQuestion: false,
  queryVariety: 0.2,
  prompts: {
    task: "Answer the question.",
    think: "Reason between <think> and </think> first, and again whenever you learn something.",
    search: "To look something up, write <search> a query </search>, and passages will follow.",
    answer: "Give a short answer like this: <answer> Lisbon </answer>.",
    reminder: "\nThat was neither a search nor an answer. I must write one of them, inside its tags.\n",
  },
};

const DEFAULTS = {
  "memory-qa": { ...CHATS, reranker: "none", prompts: ANSWER_PROMPTS },
  "memory-manager": {
    ...CHATS,
    resolveDates: true,
    addAll: false,
    payForgetting: false,
    prompts: {
      task: 'Keep a bank of memories up to date. For each new line write "add", "update N" if it replaces memory N, "delete N" if it withdraws memory N, or "nothing".',
    },
    readerPrompts: ANSWER_PROMPTS,
  },
  search: { ...SEARCH, allQuestions: false, searchReward: "none", multiHopShare: 0 },
  bridge: {
    ...SEARCH,
    ...CHATS,
    answerPrompts: ANSWER_PROMPTS,
    policyRollouts: "same",
    likelihoodWeight: 0.1,
    likelihoodForm: "marginal",
    readerTemperature: 1,
    minMargin: 6,
    poolSize: 12,
    negatives: 500,
    draws: 0,
    retrieverTemperature: 0.05,
    retrieverLearningRate: 5e-4,
    retrieverRank: 8,
  },
  skills: {
    skillRetrieval: "scenario",
    topK: 5,
    encoder: "sentence-transformers/all-MiniLM-L6-v2",
    skillReward: "skill",
    chainLength: 2,
    prompts: {
      rules:
        "Reply with one {language} code block. Call a skill if one fits, or else write a reusable function and call it.",
    },
  },
};

/** The pipeline's own defaults show which it was. */
function agentOf({ metadata, coLearner }: RunConfig): keyof typeof DEFAULTS | undefined {
  if ("managedTurns" in metadata) return "memory-manager";
  if ("memories" in metadata) return "memory-qa";
  if ("maxTurns" in metadata) return "skills";
  if (!("maxSearches" in metadata)) return undefined;
  const frozen = ["frozen", "warm-start"].includes(String(metadata.arm)) && metadata.retriever === "dense";
  return coLearner || frozen ? "bridge" : "search";
}

/** `abstain` followed the data. The first logged prompt shows what it was, and without one the data does, if it is there. */
async function abstained(folder: string, metadata: Values): Promise<boolean | undefined> {
  const path = join(folder, "episodes.jsonl");
  if (existsSync(path)) {
    const input = createReadStream(path);
    const { value: first } = await createInterface({ input })[Symbol.asyncIterator]().next();
    input.destroy();
    if (first) return first.includes(JSON.stringify(ANSWER_PROMPTS.abstain).slice(1, -1));
  }
  const { data, corpus, moreData, adversarial, curriculum } = metadata;
  if (adversarial || data === undefined) return Boolean(adversarial || curriculum);
  const { streamChats } = await import("@proj/datasets");
  const files = [corpus ?? data, moreData ?? []].flat() as string[];
  return Promise.all(files.map((file) => streamChats(file))).then(
    (sets) => sets.some(({ format }) => format !== "locomo"),
    () => undefined,
  );
}

/** The metadata that this release would have stored. That of a run which no agent trained stays as it is. */
export async function upgradeMetadata(folder: string, config: RunConfig): Promise<Values> {
  const { settings, objective, metadata } = config;
  const agent = config.version === 1 ? agentOf(config) : undefined;
  if (!agent) return omit(metadata, ["agent"]);
  const answers = agent === "memory-qa" || agent === "bridge";
  const embeds = agent === "memory-qa" && ["dense", "hybrid"].includes(String(metadata.retriever));
  return {
    ...SHARED,
    ...SAPO,
    ...DEFAULTS[agent],
    ...(agent === "memory-qa" && { retriever: metadata.encoder ? "hybrid" : "bm25" }),
    ...(embeds && { encoder: "intfloat/e5-small-v2" }),
    ...(answers && { abstain: await abstained(folder, metadata) }),
    ...settings,
    ...objective,
    ...metadata,
    agent,
  };
}
