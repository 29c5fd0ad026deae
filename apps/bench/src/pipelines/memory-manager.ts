import { scoreChatAnswer } from "@proj/datasets";
import { type ManagerTask, managerAgent, managerTasks, sampleChanges } from "@proj/memory-qa";
import { openLocalModel } from "../chat/local-model.js";
import { ByQuestion } from "../memory/by-question.js";
import { chosenReward } from "../memory/chosen-reward.js";
import { type ChatTask, openChats } from "../memory/open-chats.js";
import { DEFAULT_MODEL } from "../open-policy.js";
import { AGENT, ASKING, OWN_TRAINING } from "../settings/groups.js";
import { pick, type Settings } from "../settings/settings.js";
import type { Pipeline, SplitName, Workload } from "./pipeline.js";

const ANSWER_TOKENS = 16;
/** The sample's places for each split. LongMemEval's own split would leave only 20 histories to train on. */
const SAMPLE = { train: [0, 2000], validation: [2000, 2250], test: [2250, 2550], all: [0, 2550] };

/** At the usual rate the tiny model's adapter changes no greedy choice, and at this one, held constant, it can forget. */
const TINY: Settings = { learningRate: 3e-3, schedule: "cosine", steps: 100, groupsPerStep: 16 };

export const memoryManager: Pipeline = {
  name: "memory-manager",
  headline: "f1",
  agent: AGENT["memory-manager"],
  training: OWN_TRAINING["memory-manager"],
  asking: ASKING,
  defaults: {
    steps: 60,
    groupSize: 8,
    groupsPerStep: 8,
    temperature: 1,
    maxTokens: 16,
    learningRate: 2e-4,
    evalEvery: 20,
    validationLimit: 100,
    warmStart: 200,
    memories: 3,
    managedTurns: 6,
  },
  implied: ({ model = DEFAULT_MODEL }) => ({
    reader: model,
    ...(model === "tiny:memory-manager" && TINY),
  }),

  async open(context, purpose): Promise<Workload<ChatTask>> {
    const { settings } = context;
    const { memories, managedTurns: turns, addAll } = settings;
    const reward = chosenReward(settings);
    const chats = await openChats(context, () => [sampleChanges({ conversations: SAMPLE.all[1] })], purpose);
    const reader = await openLocalModel(context, settings.reader as string, ANSWER_TOKENS);
    const agent = managerAgent({ reader: reader.reply, memories, reward, addAll });
    const shaping = { turns, ...pick(settings, ["resolveDates", "maxAssistantWords"]) };
    const prepared = new ByQuestion<ManagerTask["turns"]>();
    const withTurns = (task: ChatTask): ManagerTask => ({ ...task, turns: prepared.get(task) ?? [] });
    return {
      ...chats,
      ...(settings.data === undefined && {
        tasks: (split: SplitName) => chats.tasks("all").slice(...SAMPLE[split]),
      }),
      async prepare(tasks) {
        for await (const history of chats.historiesOf(tasks)) {
          for (const task of await managerTasks(history, shaping)) prepared.set(task, task.turns);
        }
      },
      environment: (task, episode) => agent.environment(withTurns(task), episode),
      maxTurns: turns,
      teach: (task) => agent.teach(withTurns(task)),
      score: (task, { answer }) => ({ type: task.type, scores: scoreChatAnswer(task, answer) }),
      dependsOn: {
        conversations: chats.digests,
        "manager's settings": { shaping, memories, reward, addAll },
        reader: reader.identity,
      },
      close: async () => reader.dispose(),
    };
  },
};
