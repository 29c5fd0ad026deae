// BM25's evidence recall on LoCoMo's training and validation conversations, for a few settings.
//
//   npm run setup && node tools/recall.mjs locomo10.json
import { readChats, splitChats } from "../packages/datasets/dist/index.js";
import { formatMemory } from "../packages/memory-qa/dist/index.js";
import { Bm25 } from "../packages/retrieval/dist/index.js";
import { printTable } from "./measurements.mjs";

const dataset = await readChats(process.argv[2]);
const { train, validation } = splitChats(dataset);
const questions = [...train, ...validation].filter(({ evidence }) => evidence.length > 0);
const asPassage = (turn) => ({
  id: turn.id,
  text: formatMemory(turn) + (turn.caption ? ` (image: ${turn.caption})` : ""),
});

async function recall(settings, topK) {
  let total = 0;
  for (const { id, turns } of dataset.conversations.slice(0, 2)) {
    const index = new Bm25({ ...settings, passages: turns.map(asPassage) });
    for (const { question, evidence } of questions.filter(({ conversationId }) => conversationId === id)) {
      const { hits } = await index.search({ query: question, topK });
      total += hits.filter((hit) => evidence.includes(hit.id)).length / evidence.length;
    }
  }
  return (total / questions.length).toFixed(3);
}

const grid = [
  { k1: 0.9, b: 0.2 },
  { k1: 0.9, b: 0 },
  { k1: 1.2, b: 0.75 },
];
const rows = grid.map(async (settings) => [
  `${settings.k1}, ${settings.b}`,
  await recall(settings, 3),
  await recall(settings, 5),
]);
printTable(["`k1`, `b`", "Recall at 3", "Recall at 5"], await Promise.all(rows));
