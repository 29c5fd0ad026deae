export { InputError } from "@proj/core";
export { formatDay } from "./chats/format-day.js";
export { type HistoryOptions, historyOptions } from "./chats/open-chats.js";
export type { DateOrder } from "./chats/parse-day.js";
export { type ReadChatsOptions, readChats, streamChats } from "./chats/read-chats.js";
export { resolveDates } from "./chats/resolve-dates.js";
export { type Split, type SplitChatsOptions, splitChats } from "./chats/split-chats.js";
export type {
  ChatDataset,
  ChatFormat,
  Choice,
  Conversation,
  Dataset,
  Passage,
  QaDataset,
  QaFormat,
  QaQuestion,
  Question,
  Scorer,
  Scoring,
  Turn,
} from "./dataset.js";
export { cutText } from "./documents/cut-text.js";
export { isCutFrom } from "./documents/is-cut-from.js";
export { documentOf, type Place, placeOf } from "./documents/place.js";
export { readCorpus } from "./documents/read-corpus.js";
export { type DocumentOptions, describeUnread, type UnreadFile } from "./documents/read-documents.js";
export { type Statement, statementsOf } from "./documents/statements.js";
export { type PulledDataset, type PullOptions, pullDataset } from "./downloads/pull-dataset.js";
export type { Example } from "./examples/parse-example.js";
export { type ExampleSplits, readExamples } from "./examples/read-examples.js";
export { readText } from "./files/read-text.js";
export { readYaml } from "./files/read-yaml.js";
export { formatQuestion } from "./questions/format-question.js";
export { type QuestionSplits, readSplits } from "./questions/read-splits.js";
export { questionKey, splitQuestions } from "./questions/split-questions.js";
export { accuracyScorer } from "./scoring/accuracy-scorer.js";
export { scorerOf, scoringOf, withScoring } from "./scoring/question-scoring.js";
export { type Prediction, readPredictions } from "./scoring/read-predictions.js";
export { type AnswerScores, scoreAnswer } from "./scoring/score-answer.js";
export { type ChatScores, scoreChatAnswer } from "./scoring/score-chat-answer.js";
export { finalAnswerNumber } from "./scoring/score-number.js";
export { holdsAnswer, scoreOwnAnswer } from "./scoring/score-own-answer.js";
export { matchPredictions, scorePredictions } from "./scoring/score-predictions.js";
export { scoreQuestion } from "./scoring/score-question.js";
export { scoreToolCalls } from "./scoring/score-tool-calls.js";
export { strictF1 } from "./scoring/strict-f1.js";
export {
  type ScoreMeans,
  type ScoreRow,
  type ScoreSummary,
  summarizeScores,
} from "./scoring/summarize-scores.js";
export { describeFile, type FileDescription } from "./sources/describe-file.js";
export { holdsChats } from "./sources/open-file.js";
export { readDataset, readQuestions } from "./sources/read-dataset.js";
