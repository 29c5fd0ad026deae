export {
  type AnswerAgent,
  type AnswerAgentOptions,
  answerAgent,
} from "./answer/answer-agent.js";
export type { AnswerReward } from "./answer/answer-reward.js";
export { type IndexMemoriesOptions, indexMemories, type MemoryIndexes } from "./answer/index-memories.js";
export { answerOptions, queryOptions, recallOptions } from "./answer/memory-options.js";
export { type RecallOptions, recallFrom } from "./answer/recall.js";
export type { Reranker } from "./answer/search-history.js";
export type { Recall, RecallMore } from "./answer/searches.js";
export {
  type RecalledQuestion,
  type UnanswerableOptions,
  unanswerableQuestions,
} from "./answer/unanswerable-questions.js";
export { formatMemory, type Memory, memoryAsSource, type RecalledMemory } from "./bank/memory.js";
export { MemoryBank, type MemoryBankOptions, type MemorySearch } from "./bank/memory-bank.js";
export { type ToMemoriesOptions, toMemories } from "./bank/to-memories.js";
export { CURRICULA, type Curriculum, type ScheduleOptions, scheduleCurriculum } from "./curriculum.js";
export { type Judge, type Judgement, type JudgeOptions, judgeAnswers } from "./judge.js";
export {
  type ManagerAgent,
  type ManagerAgentOptions,
  type ManagerTask,
  managerAgent,
  managerOptions,
  type Reader,
} from "./manager/manager-agent.js";
export { managerTaskOptions, managerTasks } from "./manager/manager-tasks.js";
export { sampleChanges } from "./sample/sample-changes.js";
export { sampleConversations } from "./sample/sample-conversations.js";
