/** The settings by what they are for. */

export const BACKEND = ["backend", "device", "threads"] as const;
export const MODEL = [...BACKEND, "model", "adapter", "precision", "maxMemory"] as const;
export const LORA = ["loraRank", "loraAlpha", "loraTargets", "loraLayers", "allWeights"] as const;
export const RETRIEVAL = ["corpus", "index", "retriever", "encoder", "queryAdapter", "topK"] as const;
export const SAPO = ["sapoWeight", "sapoThreshold", "sapoMode", "sapoCondition"] as const;
export const GRPO = [
  "normalizer",
  "ratio",
  "clip",
  "clipHigh",
  "cispoCap",
  "klWeight",
  "entropyWeight",
] as const;
export const OBJECTIVE = ["objective", ...GRPO, ...SAPO] as const;
export const JUDGE = ["judge", "judgeModel", "judgeScale"] as const;
const CHATS = [
  "corpus",
  "moreData",
  "dateOrder",
  "splitBy",
  "adversarial",
  "memories",
  "resolveDates",
  "maxAssistantWords",
] as const;
/** How the retriever learns. */
export const BRIDGE = [
  "policyRollouts",
  "likelihoodWeight",
  "likelihoodForm",
  "readerTemperature",
  "minMargin",
  "poolSize",
  "negatives",
  "retrieverTemperature",
  "retrieverLearningRate",
  "retrieverRank",
] as const;
/** What bridge takes only with conversations. */
export const BRIDGE_CHATS = [
  "moreData",
  "dateOrder",
  "splitBy",
  "adversarial",
  "resolveDates",
  "maxAssistantWords",
  "form",
  "abstain",
] as const;
const SEARCH = [...RETRIEVAL, "searchMode", "think", "maxSearches", "observationTokens"] as const;
/** What shapes each pipeline's agent. Evaluation takes these from the run. */
export const AGENT = {
  "memory-qa": [...CHATS, "retriever", "encoder", "reranker", "neighbours", "form", "abstain"],
  "memory-manager": [...CHATS, "reader", "managedTurns", "addAll"],
  search: SEARCH,
  bridge: [...SEARCH, ...BRIDGE_CHATS],
  skills: ["appworld", "maxTurns", "skillRetrieval", "skillThreshold", "encoder", "topK"],
} as const;
/** What else each pipeline takes in training. */
export const OWN_TRAINING = {
  "memory-qa": ["reward", "curriculum"],
  "memory-manager": ["reward"],
  search: ["reward", "queryVariety", "allQuestions", "teacher", "teacherModel"],
  bridge: ["reward", "queryVariety", "teacher", "teacherModel", ...BRIDGE],
  skills: ["skillReward", "chainLength", "teacher", "teacherModel"],
} as const;
/** What a worker can have a copy of its own of, in place of the run's. */
export const WORKERS_OWN = ["model", "encoder", "data", "corpus", "index", "appworld"] as const;
export const ASKING = ["conversation", "askedOn"] as const;
export const TRAINER = [
  "steps",
  "seed",
  "groupSize",
  "groupsPerStep",
  "updatesPerStep",
  "temperature",
  "maxTokens",
  "learningRate",
  "schedule",
  "warmupSteps",
  "weightDecay",
  "maxGradNorm",
  "scaleRewards",
  "maskTruncated",
  "evalEvery",
  "checkpointEvery",
  "allEpisodes",
  "warmStartLearningRate",
] as const;
