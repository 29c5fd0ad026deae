import { bridge } from "./bridge/bridge.js";
import { docs } from "./docs/docs.js";
import { grpo } from "./grpo/grpo.js";
import { memoryManager } from "./memory-manager/memory-manager.js";
import { memoryQa } from "./memory-qa/memory-qa.js";
import { ownAgent } from "./own-agent/own-agent.js";
import { search } from "./search/search.js";
import { sft } from "./sft/sft.js";
import { skills } from "./skills/skills.js";

/** By name. Their studies run in this order. */
export const BUILT_IN_AGENTS = {
  search,
  skills,
  bridge,
  "memory-qa": memoryQa,
  "memory-manager": memoryManager,
  docs,
  agent: ownAgent,
  grpo,
  sft,
};
