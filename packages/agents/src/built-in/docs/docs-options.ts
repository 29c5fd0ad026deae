import { type OptionValues, option, pick } from "@proj/core";
import { searchOptions } from "@proj/sapo";
import type { SharedOptions } from "../../definition/shared-options.js";
import { teacherOptions } from "../../models/chat-endpoint.js";
import { KINDS, retrievalOptions } from "../../retrieval/retrieval-options.js";

/** This encoder matches a user's words to a manual's sentences better than E5 or a reranker does. */
export const DOCS_ENCODER = "sentence-transformers/all-MiniLM-L6-v2";

export const docsOptions = {
  ...pick(retrievalOptions, ["corpus"]),
  encoder: retrievalOptions.encoder.describe(
    `the encoder for dense search; by default the index's, or ${DOCS_ENCODER}`,
  ),
  index: retrievalOptions.index.describe("the corpus's index; by default the run's own, in its folder"),
  retriever: option
    .choice(...KINDS)
    .default("hybrid")
    .describe("bm25, dense or hybrid"),
  searchDepth: option
    .whole(1, 1000)
    .default(12)
    .describe("passages whose sentences are ranked for each question"),
  topK: searchOptions.topK.default(6).describe("sentences that the model reads for each question"),
  checker: option.path
    .default("cross-encoder/ms-marco-MiniLM-L6-v2")
    .describe(
      'a cross-encoder that tells whether a sentence bears on a question, be that written or asked, or "none"',
    ),
  questions: option.path
    .optional()
    .describe(
      "the model-written questions; by default questions.jsonl in the run, which is written if it is missing",
    ),
  prompts: option
    .prompts({
      task: "Answer the question with one sentence from the documents, after its heading.",
      answer:
        "Write it like this: <answer> see Hours: We open at nine. </answer>. If they do not say, write <answer> none </answer>.",
      absent: "The documents never mention",
    })
    .describe("the sentences of the docs agent's instructions"),
};

export const writingOptions = {
  questionCount: option.whole(0, 1e6).default(600).describe("the most questions to write from the documents"),
  writer: option.path
    .default("HuggingFaceTB/SmolLM2-1.7B-Instruct")
    .describe("the local model that writes them, unless there is a teacher"),
  ...teacherOptions,
  teacher: teacherOptions.teacher.describe(
    "an OpenAI-compatible address that writes them; it is sent the documents' text, and its key is OPENAI_API_KEY",
  ),
};

export type DocsOptions = SharedOptions & OptionValues<typeof docsOptions & typeof writingOptions>;
