import { ARMS } from "@proj/bridge-retriever";
import type { Arm, Claim, Study } from "../../definition/study.js";
import { learningOptions } from "./learning-retriever.js";
import { conversationOptions } from "./memory-workload.js";

const RETRIEVER_LEARNING = Object.keys(learningOptions);

/**
 * An arm that starts from the shared warm start. Run on its own, "retriever-only" has none, since it never trains the
 * model.
 */
const trained = (arm: string): [string, Arm] => [
  arm,
  { from: "warm-start", options: { arm, ...(arm === "retriever-only" && { warmStart: 0 }) } },
];

/** For each rival arm, the claim that holds if BRIDGE scores higher than that arm. */
const RIVALS = {
  frozen: "BRIDGE beats a frozen retriever",
  "retriever-then-rl": "Together beats retriever, then RL",
  "rl-then-retriever": "Together beats RL, then retriever",
};
const ABLATIONS = {
  "advantage-only": "The likelihood helps",
  "likelihood-only": "The advantage helps",
  drop: "BRIDGE beats Drop",
};

const bridgeBeats = (arms: Record<string, string>, metric: string): Claim[] =>
  Object.entries(arms).map(([than, text]) => ({ text, better: "bridge", than, metric }));

export const bridgeStudy: Study = {
  name: "bridge",
  takes: "questions",
  leftOutOfAll: Object.keys(conversationOptions),
  rlOptions: RETRIEVER_LEARNING,
  arms: {
    "warm-start": { options: { arm: "warm-start", steps: 0 } },
    frozen: { from: "warm-start", options: { arm: "frozen" }, ignores: RETRIEVER_LEARNING },
    ...Object.fromEntries(Object.keys(ARMS).map(trained)),
  },
  claims: [
    {
      text: "The retriever learns alone",
      better: "retriever-only",
      than: "warm-start",
      metric: "evidenceInTopK",
    },
    { text: "BRIDGE finds more evidence", better: "bridge", than: "frozen", metric: "evidenceRecall" },
    { text: RIVALS.frozen, better: "bridge", than: "frozen" },
    ...bridgeBeats(RIVALS, "multiHopEm"),
    // F1 is LoCoMo's official score.
    ...bridgeBeats(RIVALS, "f1"),
    ...bridgeBeats(ABLATIONS, "multiHopEm"),
    { text: "A second state helps", better: "two-state", than: "bridge", metric: "multiHopEm" },
  ],
  curves: ["reward", "retrieverLoss", "countedShare"],
  reported: ["multiHopEm", "f1", "evidenceInTopK", "evidenceRecall", "notFound", "foundButWrong"],
};
