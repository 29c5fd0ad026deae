/**
 * One column of a published table. `arms` has its scores from 0 to 1, by the name of the study's arm that
 * matches each row.
 */
interface Column {
  name: string;
  /** As in a claim. */
  on?: string;
  metric?: string;
  arms: Record<string, number>;
}

export interface Paper {
  source: string;
  /** How the paper's setup differs from ours, and so why its figures are on another scale. */
  setup: string;
  /** A claim is set beside the first that is about the same questions and metric. */
  columns: Column[];
}

/** By study. */
export const PAPERS: Record<string, Paper> = {
  sapo: {
    source: "SAPO, arXiv 2603.10069, from a summary of the paper",
    setup:
      "A 3B model that searches all of Wikipedia, on seven benchmarks. Its GRPO is Search-R1, with an exact-match reward where SAPO has F1, so the gap is not the added term's alone.",
    columns: [{ name: "em", arms: { grpo: 0.336, sapo: 0.442 } }],
  },
  sage: {
    source: "SAGE, arXiv 2512.17102, from readers' notes on the paper",
    setup: "Qwen2.5-32B on AppWorld. The claims are set beside its test-normal.",
    columns: [
      {
        name: "test-normal",
        arms: {
          "prompt-only": 0.307,
          supervised: 0.552,
          grpo: 0.692,
          sage: 0.72,
          "outcome-reward": 0.698,
          "chain-reward": 0.679,
          ngram: 0.72,
          "query-embedding": 0.696,
          "skill-embedding": 0.663,
          "library-off": 0.714,
        },
      },
      { name: "test-challenge", arms: { "prompt-only": 0.153, supervised: 0.372, grpo: 0.407, sage: 0.501 } },
    ],
  },
  bridge: {
    source: "BRIDGE, arXiv 2609.36505, from the authors' project page",
    setup: "Qwen2.5-3B with E5, on seven benchmarks. Search-R1 stands for the frozen retriever.",
    columns: [
      { name: "em", arms: { frozen: 0.312, bridge: 0.403 } },
      {
        name: "multi-hop em",
        metric: "multiHopEm",
        arms: { frozen: 0.191, "rl-then-retriever": 0.233, "retriever-then-rl": 0.238, bridge: 0.313 },
      },
    ],
  },
  curriculum: {
    source: "He et al., arXiv 2605.23067, from a reader's notes on the paper",
    setup: "Qwen2.5-7B-Instruct, with its own prompts, memories and F1.",
    columns: [
      { name: "locomo", on: "locomo", arms: { "no-rl": 0.119, A: 0.123, B: 0.131, C: 0.12 } },
      { name: "longmemeval", on: "longmemeval", arms: { "no-rl": 0.141, A: 0.147, B: 0.155, C: 0.151 } },
    ],
  },
  manager: {
    source: "Memory-R1, arXiv 2508.19828",
    setup:
      "LLaMA-3.1-8B on LoCoMo. Mem0 stands for the manager before RL. The paper trains the answer agent too, so the gap is not the manager's alone.",
    columns: [{ name: "f1", arms: { "warm-start": 0.3041, rl: 0.4502 } }],
  },
};
