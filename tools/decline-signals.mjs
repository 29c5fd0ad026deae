// Could a rule tell that a history holds no answer? Each signal of doubt gets the lowest threshold that refuses under a tenth of
// the answerable questions in LongMemEval's training and validation splits. The unanswerable ones that it then catches are counted.
//
//   npm run setup && node tools/decline-signals.mjs oracle.json
import { mean } from "../packages/core/dist/index.js";
import { readChats, splitChats } from "../packages/datasets/dist/index.js";
import { recallFrom } from "../packages/memory-qa/dist/index.js";
import { loadEncoder, loadReranker } from "../packages/models/dist/index.js";
import { isStopWord } from "../packages/retrieval/dist/index.js";
import { useBackend } from "../packages/tensor/dist/index.js";
import { printTable } from "./measurements.mjs";

await useBackend({ threads: 1 });
const dataset = await readChats(process.argv[2]);
const { train, validation } = splitChats(dataset);
const reranker = await loadReranker({ model: "cross-encoder/ms-marco-MiniLM-L6-v2" });
const recall = recallFrom({
  conversations: dataset.conversations,
  neighbours: true,
  encoder: await loadEncoder({ model: "intfloat/e5-small-v2" }),
  reranker,
});

const wordsOf = (text) => text.match(/[\p{L}\d]+/gu) ?? [];
/** Words that begin alike count as one. */
const stemOf = (word) => word.toLowerCase().slice(0, 4);

async function doubtsAbout(asked) {
  const { turns } = dataset.conversations.find(({ id }) => id === asked.conversationId);
  const said = new Set(turns.flatMap(({ text }) => wordsOf(text)).map(stemOf));
  const isUnsaid = (word) => !said.has(stemOf(word));
  const words = wordsOf(asked.question)
    .slice(1)
    .filter((word) => !isStopWord(word.toLowerCase()));
  const texts = (await recall(asked)).map(({ text }) => text);
  return {
    "The reranker's best score is low": -Math.max(
      ...(await reranker.score({ query: asked.question, texts })),
    ),
    "Many of the question's words were never said": mean(words.map((word) => Number(isUnsaid(word)))),
    "A name or a number was never said": Number(
      words.some((word) => /^[\p{Lu}\d]/u.test(word) && isUnsaid(word)),
    ),
  };
}

const [answerable, unanswerable] = [[], []];
for (const asked of [...train, ...validation])
  (asked.unanswerable ? unanswerable : answerable).push(await doubtsAbout(asked));

printTable(
  ["Signal", `Caught, of ${unanswerable.length}`, `Wrongly refused, of ${answerable.length}`],
  Object.keys(answerable[0]).map((signal) => {
    const falling = answerable.map((doubts) => doubts[signal]).sort((a, b) => b - a);
    const threshold = falling[Math.ceil(falling.length / 10) - 1];
    const refusedOf = (questions) => questions.filter((doubts) => doubts[signal] > threshold).length;
    return [signal, refusedOf(unanswerable), refusedOf(answerable)];
  }),
);
