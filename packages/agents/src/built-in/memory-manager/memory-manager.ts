import { option, pick } from "@proj/core";
import { scoreChatAnswer, scorerOf } from "@proj/datasets";
import {
  type ManagerTask,
  type Memory,
  managerAgent,
  managerOptions,
  managerTaskOptions,
  managerTasks,
  memoryAsSource,
  sampleChanges,
} from "@proj/memory-qa";
import { defineAgent } from "../../definition/agent-definition.js";
import { standingAlone } from "../../definition/follow-up.js";
import { openFrozenModel } from "../../models/frozen-model.js";
import { DEFAULT_MODEL } from "../../models/open-policy.js";
import { ByQuestion } from "../chats/by-question.js";
import { answerRewardOf, chatOptions, chatRequestOptions, chatRewardOptions } from "../chats/chat-options.js";
import { liveHistories } from "../chats/live-histories.js";
import { type Chats, type ChatTask, readChats } from "../chats/read-chats.js";
import { managerStudy } from "./manager-study.js";
import { tinyRecipe } from "./tiny-recipe.js";

const ANSWER_TOKENS = 16;
/**
 * The range of the built-in sample's questions that each split takes. LongMemEval's own split would leave only 20
 * histories to train on.
 */
const SAMPLE = { train: [0, 2000], validation: [2000, 2250], test: [2250, 2550], all: [0, 2550] };

const TINY_MODEL = "tiny:memory-manager";
/**
 * At the usual learning rate, training changes none of the tiny model's greedy choices. This higher rate decays,
 * because the model can forget what it has learnt if the rate stays constant.
 */
const TINY_TRAINING = { learningRate: 3e-3, schedule: "cosine", steps: 100, groupsPerStep: 16 } as const;

const { turns: managedTurns, ...turnOptions } = managerTaskOptions;

/** Keeps a bank of memories up to date, from which a frozen reader answers. */
export const memoryManager = defineAgent({
  name: "memory-manager",
  headline: "f1",
  options: {
    ...chatOptions,
    reader: option.path
      .optional()
      .describe("the frozen model or memory-qa run that answers from the bank; by default the model"),
    managedTurns,
    ...turnOptions,
    ...managerOptions,
  },
  trainingOptions: chatRewardOptions,
  requestOptions: chatRequestOptions,
  defaults: {
    steps: 60,
    groupsPerStep: 8,
    maxTokens: 16,
    learningRate: 2e-4,
    evalEvery: 20,
    validationLimit: 100,
    warmStart: 200,
  },
  implied: ({ model = DEFAULT_MODEL }) => ({ reader: model, ...(model === TINY_MODEL && TINY_TRAINING) }),
  tiny: tinyRecipe,
  studies: [managerStudy],

  async readTasks(options, context): Promise<Chats> {
    const chats = await readChats(options, context, () => [sampleChanges({ conversations: SAMPLE.all[1] })]);
    if (options.data !== undefined) return chats;
    return { ...chats, tasks: (split) => chats.tasks("all").slice(...SAMPLE[split]) };
  },

  async open(options, chats, context) {
    const { managedTurns: turns, reader: model = options.model, weights, precision } = options;
    const reader = await openFrozenModel(
      { model: model === "tiny" ? TINY_MODEL : model, weights, precision, maxTokens: ANSWER_TOKENS },
      context,
    );
    const agent = managerAgent({
      ...pick(options, ["memories", "addAll", "payForgetting", "prompts", "readerPrompts"]),
      reader: reader.reply,
      reward: answerRewardOf(options),
    });
    const shaping = { turns, ...pick(options, ["resolveDates", "maxAssistantWords"]) };
    const prepared = new ByQuestion<ManagerTask["turns"]>();
    const withTurns = (task: ChatTask): ManagerTask => ({ ...task, turns: prepared.get(task) ?? [] });
    const { find, histories } = liveHistories(chats, (id, [...spoken]) => ({
      id,
      turns: spoken,
      append: (added) => void spoken.push(...added),
    }));
    return {
      async prepare(tasks) {
        for await (const history of chats.historiesOf(tasks))
          for (const task of await managerTasks(history, shaping)) prepared.set(task, task.turns);
      },
      environment: (task, { signal, onShown }) =>
        agent.environment(withTurns(task), {
          signal,
          onShown: (memories) => onShown?.(memories.map(memoryAsSource)),
        }),
      maxTurns: turns,
      teach: (task) => agent.teach(withTurns(task)),
      score(task, { answer, turns }) {
        const { forgotten } = (turns.at(-1)?.info ?? {}) as { forgotten?: boolean };
        const scores = {
          ...scoreChatAnswer(task, answer),
          ...(forgotten !== undefined && { forgotten: Number(forgotten) }),
        };
        return { type: task.type, scorer: scorerOf(task), scores };
      },
      async pose(request) {
        // The reader sees only the question and the bank, so a follow-up must carry its own context.
        const question = standingAlone(request);
        const { task, history } = await find({ ...request, question });
        // An episode needs a turn to manage. In a new history, the question is all that has been said.
        const first = { id: "question", speaker: "user", text: question, session: 1 };
        const spoken = history.turns.length > 0 ? history.turns : [first];
        const [posed] = await managerTasks({ id: history.id, turns: spoken, questions: [task] }, shaping);
        const shown: Memory[] = [];
        return {
          environment: ({ signal }) =>
            agent.environment(posed as ManagerTask, {
              signal,
              onShown: (memories) => shown.push(...memories),
            }),
          sources: () => shown.map(memoryAsSource),
        };
      },
      histories,
      corpusFingerprint: chats.digests[0],
      dependsOn: { conversations: chats.digests, reader: reader.identity },
      close: reader.close,
    };
  },
});
