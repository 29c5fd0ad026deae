import type { Episode } from "@proj/grpo";
import type { Passage } from "@proj/retrieval";
import type { BridgeOptions, BridgeTask } from "./bridge.js";
import type { Pool, Reader, ReadOptions } from "./reader.js";
import { logSumExp } from "./softmax.js";

interface Options<Task>
  extends ReadOptions,
    Pick<BridgeOptions<Task>, "retriever" | "corpusOf" | "isEvidence"> {
  tasks: readonly Task[];
  reader: Reader<Task>;
  topK: number;
}

const hasId = ({ evidence = [] }: BridgeTask, { id }: Passage): boolean => evidence.includes(id);

/**
 * Scores the top k for each question, with no episode. Where gold passages are named, the reward is whether one of them is
 * there. Otherwise it is the log of the gold answer's mean probability after each of the k.
 */
export async function validateRetriever<Task extends BridgeTask>(
  options: Options<Task>,
): Promise<Pick<Episode, "reward" | "rewards">[]> {
  const { tasks, retriever, reader, topK, corpusOf, isEvidence = hasId, score, signal } = options;
  const labelled = tasks.filter(({ evidence = [] }) => evidence.length > 0);
  const pools: Pool<Task>[] = [];
  for (const task of labelled.length > 0 ? labelled : tasks) {
    const { hits } = await retriever.search({ query: task.question, corpus: corpusOf?.(task), topK, signal });
    pools.push({ task, passages: hits });
  }
  if (labelled.length > 0) {
    return pools
      .map(({ task, passages }) => Number(passages.some((passage) => isEvidence(task, passage))))
      .map((reward) => ({ reward, rewards: { evidenceInTopK: reward } }));
  }
  return (await reader.read(pools, { score, signal }))
    .flatMap((read) => (read ? logSumExp(read.likelihoods) - Math.log(read.likelihoods.length) : []))
    .map((reward) => ({ reward, rewards: { likelihood: reward } }));
}
