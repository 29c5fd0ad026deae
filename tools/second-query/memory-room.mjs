// How much could a learned second query add to the memory agent's evidence? Each question of LoCoMo's training and validation
// conversations is shown three memories by the default search. A second search, by BM25, then adds two.
//
//   npm run setup && node tools/second-query/memory-room.mjs locomo10.json
import { mean, meanInterval } from "../../packages/core/dist/index.js";
import { readChats, splitChats } from "../../packages/datasets/dist/index.js";
import { recallFrom } from "../../packages/memory-qa/dist/index.js";
import { loadEncoder, loadReranker } from "../../packages/models/dist/index.js";
import { isStopWord } from "../../packages/retrieval/dist/index.js";
import { useBackend } from "../../packages/tensor/dist/index.js";
import { describeEstimate, printTable } from "../measurements.mjs";

const [SHOWN, ADDED] = [3, 2];

await useBackend({ threads: 1 });
const dataset = await readChats(process.argv[2]);
const { train, validation } = splitChats(dataset);
const searching = {
  conversations: dataset.conversations,
  neighbours: true,
  resolveDates: true,
  memories: SHOWN + ADDED,
};
const byWords = recallFrom(searching);
const byDefault = recallFrom({
  ...searching,
  encoder: await loadEncoder({ model: "intfloat/e5-small-v2" }),
  reranker: await loadReranker({ model: "cross-encoder/ms-marco-MiniLM-L6-v2" }),
});

const wordsOf = (memories) =>
  new Set(memories.flatMap(({ text }) => text.toLowerCase().match(/\p{L}{3,}/gu) ?? []));

/** The question's evidence recall after each kind of second search. `foundForOther` is what another question about the same conversation found. */
async function recallsOf(asked, found, foundForOther) {
  const shown = found.slice(0, SHOWN);
  function recallWith(more) {
    const turns = [...new Set([...shown, ...more].map(({ turn }) => turn))].slice(0, SHOWN + ADDED);
    return mean(asked.evidence.map((turn) => Number(turns.includes(turn))));
  }
  const adding = async (text) =>
    recallWith(await byWords({ ...asked, question: `${asked.question} ${text}` }));
  async function bestWordOf(memories) {
    const words = [...wordsOf(memories)].filter((word) => !isStopWord(word));
    return Math.max(...(await Promise.all(["", ...words].map(adding))));
  }
  return {
    next: recallWith(found),
    feedback: await adding(shown[0].text),
    shownWord: await bestWordOf(shown),
    otherWord: await bestWordOf(foundForOther.slice(0, SHOWN)),
    answer: await adding(asked.answer),
  };
}

const rows = [];
for (const part of [train, validation]) {
  const questions = part.filter(({ evidence }) => evidence.length > 0);
  const found = [];
  for (const asked of questions) found.push(await byDefault(asked));
  for (const [i, asked] of questions.entries())
    rows.push(await recallsOf(asked, found[i], found.at(i - Math.floor(questions.length / 2))));
}

const change = (name, than) => describeEstimate(meanInterval(rows.map((row) => row[name] - row[than])));
const LABELS = {
  feedback: "The best memory",
  shownWord: "The best word of those shown, in hindsight",
  otherWord: "The best word of another question's memories, in hindsight",
  answer: "The gold answer",
};
console.log(`The first search's next two: ${mean(rows.map(({ next }) => next)).toFixed(3)}.\n`);
printTable(
  ["Added to the question", `Evidence shown, for ${rows.length} questions`, "Change"],
  Object.entries(LABELS).map(([name, label]) => [
    label,
    mean(rows.map((row) => row[name])).toFixed(3),
    change(name, "next"),
  ]),
);
console.log(`A word that was shown leads another by ${change("shownWord", "otherWord")}.`);
