// A search agent's second query, and nothing else, which makes a run on a real model cheap. The model reads a multi-hop
// question's first two passages and writes a query. Its reward is the share of gold passages among those and the query's two.
import { join } from "node:path";
import { readCorpus, readSplits } from "../../packages/datasets/dist/index.js";
import { Bm25 } from "../../packages/retrieval/dist/index.js";
import { isMultiHop, namesIn } from "../../packages/sapo/dist/index.js";

const TOP_K = 2;
const PASSAGE_TOKENS = 110;
const LEAD = "Look up:";
export const STOP = ["\n"];

/** `folder` has `corpus.jsonl`, `train/` and `test/`. Every third multi-hop question of `train/` validates. */
export async function secondQueryTask(folder, tokenizer) {
  const passages = [];
  for await (const passage of readCorpus(join(folder, "corpus.jsonl"))) passages.push(passage);
  const retriever = new Bm25({ passages });
  const search = async (query, topK) => (await retriever.search({ query, topK })).hits;

  async function pose({ question, evidence }) {
    const hits = await search(question, TOP_K);
    const cut = hits.map(({ text }) => tokenizer.decode(tokenizer.encode(text).slice(0, PASSAGE_TOKENS)));
    const content = `${cut.join("\n\n")}\n\nQuestion: ${question}`;
    const names = namesIn([question, ...cut].join("\n"));
    return {
      question,
      evidence,
      names,
      shown: hits.map(({ id }) => id),
      prompt: { messages: [{ role: "user", content }], prefill: LEAD },
    };
  }

  async function recall({ evidence, shown }, query) {
    const found = (await search(query, 2 * TOP_K)).map(({ id }) => id);
    const seen = [...shown, ...found.filter((id) => !shown.includes(id)).slice(0, TOP_K)];
    return evidence.filter((id) => seen.includes(id)).length / evidence.length;
  }

  async function someNameHelps(task) {
    const before = await recall(task, "");
    for (const name of task.names) if ((await recall(task, name)) > before) return true;
    return false;
  }

  const splits = await readSplits(folder);
  const notTested = new Set([...splits.part("train"), ...splits.part("validation")]);
  const own = splits.questions.filter((question) => notTested.has(question) && isMultiHop(question));
  const train = [];
  for (const question of own.filter((_, i) => i % 3 !== 2)) {
    const task = await pose(question);
    if (await someNameHelps(task)) train.push(task);
  }
  return {
    train,
    validation: await Promise.all(own.filter((_, i) => i % 3 === 2).map(pose)),
    recall,
    environment: (task) => ({
      stop: STOP,
      start: () => task.prompt,
      step: async ({ text }) => ({ done: true, rewards: { recall: await recall(task, text.trim()) } }),
    }),
  };
}
