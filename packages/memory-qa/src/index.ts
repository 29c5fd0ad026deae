export { type AnswerAgent, type AnswerAgentOptions, answerAgent } from "./answer-agent.js";
export { formatMemory, type Memory, MemoryBank } from "./memory-bank.js";
export { sampleConversations } from "./sample-conversations.js";
