export { DATASET_NAMES } from "./catalog.js";
export type {
  ChatDataset,
  Conversation,
  Dataset,
  Passage,
  QaDataset,
  QaFormat,
  QaQuestion,
  Question,
  QuestionType,
  Turn,
} from "./dataset.js";
export { describeDataset } from "./describe-dataset.js";
export { describeFile, type FileDescription } from "./describe-file.js";
export { formatDay } from "./format-day.js";
export { InputError } from "./input-error.js";
export { meanInterval } from "./mean-interval.js";
export { type PulledDataset, type PullOptions, pullDataset } from "./pull-dataset.js";
export { readCorpus } from "./read-corpus.js";
export { readChats, readDataset, readQuestions } from "./read-dataset.js";
export { type Prediction, readPredictions } from "./read-predictions.js";
export { type QuestionSplits, readSplits } from "./read-splits.js";
export { readText } from "./read-text.js";
export { type AnswerScores, holdsAnswer, scoreAnswer } from "./score-answer.js";
export { scoreLocomo } from "./score-locomo.js";
export { scorePredictions } from "./score-predictions.js";
export { type Split, splitByConversation } from "./split-by-conversation.js";
export { splitQuestions } from "./split-questions.js";
export { type ScoreMeans, type ScoreRow, type ScoreSummary, summarizeScores } from "./summarize-scores.js";
