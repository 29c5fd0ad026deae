import { ARMS } from "@proj/bridge-retriever";
import type { Arm, Claim, Study } from "../../definition/study.js";
import { learningOptions } from "./learning-retriever.js";
import { conversationOptions } from "./memory-workload.js";

const RETRIEVER_LEARNING = Object.keys(learningOptions);

/** The retriever alone leaves the model frozen, so by itself it has no warm start either. */
const trained = (arm: string): [string, Arm] => [
  arm,
  { from: "warm-start", options: { arm, ...(arm === "retriever-only" && { warmStart: 0 }) } },
];

const onMultiHop = (text: string, than: string): Claim => ({
  text,
  better: "bridge",
  than,
  metric: "multiHopEm",
});

const againstRivals = (metric: string): Claim[] =>
  [
    { text: "BRIDGE beats a frozen retriever", than: "frozen" },
    { text: "Together beats retriever, then RL", than: "retriever-then-rl" },
    { text: "Together beats RL, then retriever", than: "rl-then-retriever" },
  ].map((claim) => ({ ...claim, better: "bridge", metric }));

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
    { text: "BRIDGE beats a frozen retriever", better: "bridge", than: "frozen" },
    ...againstRivals("multiHopEm"),
    // F1 is LoCoMo's official score.
    ...againstRivals("f1"),
    onMultiHop("The likelihood helps", "advantage-only"),
    onMultiHop("The advantage helps", "likelihood-only"),
    onMultiHop("BRIDGE beats Drop", "drop"),
    { text: "A second state helps", better: "two-state", than: "bridge", metric: "multiHopEm" },
  ],
  curves: ["reward", "retrieverLoss", "countedShare"],
  reported: ["multiHopEm", "f1", "evidenceInTopK", "evidenceRecall", "notFound", "foundButWrong"],
};
