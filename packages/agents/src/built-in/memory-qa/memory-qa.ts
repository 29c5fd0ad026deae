import { InputError, omit, option } from "@proj/core";
import { scorerOf } from "@proj/datasets";
import {
  answerAgent,
  answerOptions,
  queryOptions,
  sampleChanges,
  sampleConversations,
  unanswerableQuestions,
} from "@proj/memory-qa";
import { z } from "zod";
import { defineAgent } from "../../definition/agent-definition.js";
import {
  abstainOptions,
  answerRewardOf,
  chatOptions,
  chatRequestOptions,
  chatRewardOptions,
} from "../chats/chat-options.js";
import { liveHistories, poseToAnswerAgent } from "../chats/live-histories.js";
import { type Chats, type ChatTask, readChats } from "../chats/read-chats.js";
import { ablationStudy } from "./ablation-study.js";
import { curriculumStudy } from "./curriculum-study.js";
import { memorySearchOptions, openRecall } from "./open-recall.js";
import { PAPER, PLAIN, QUALITY, UNDER_PRESETS } from "./presets.js";
import { readCurriculum } from "./read-curriculum.js";
import { tinyRecipe } from "./tiny-recipe.js";

/** Answers questions about past conversations, from the memories that it recalls. */
export const memoryQa = defineAgent({
  name: "memory-qa",
  headline: "f1",
  options: { ...chatOptions, ...memorySearchOptions, ...answerOptions, ...queryOptions, ...abstainOptions },
  trainingOptions: {
    ...chatRewardOptions,
    unanswerableShare: option
      .between(0, 1)
      .default(0)
      .describe("where it may abstain, the share of the questions from which one with no answer is made too"),
    curriculum: z
      .union([option.text, z.record(z.string(), z.unknown())], "a name, a file or a curriculum is needed")
      .meta({ kind: "path" })
      .optional()
      .describe("A, B, C, or a YAML or JSON file of sources and stages"),
  },
  requestOptions: chatRequestOptions,
  defaults: {
    ...omit(QUALITY, ["retriever"]),
    listMemories: 3,
    favourNamed: true,
    checkSpeaker: true,
    reward: "strict-f1",
    warmStartEpochs: 3,
    steps: 60,
    groupSize: 16,
    groupsPerStep: 4,
    temperature: 0.6,
    maxTokens: 16,
    // At four times this rate, RL undoes part of the warm start.
    learningRate: 5e-5,
    evalEvery: 20,
  },
  presets: { quality: QUALITY, plain: PLAIN, paper: PAPER },
  implied: ({ form, model, preset, secondQuery }) => ({
    ...((preset !== undefined || model?.startsWith("tiny:")) && UNDER_PRESETS),
    ...(preset === "plain" || model?.startsWith("tiny:") ? PLAIN : { retriever: QUALITY.retriever }),
    // Three steps do not fit in the short form's few tokens.
    ...(form === "steps" && { maxTokens: 96 }),
    // The query and the answer each have a reward, and each is compared in a group of its own.
    ...(secondQuery && { branchFrom: 1, branchEnding: "borrowed" }),
  }),
  check({ secondQuery }, given) {
    if (!secondQuery && "secondMemories" in given && !("secondQuery" in given))
      throw new InputError("`secondMemories` does nothing without `secondQuery`. Add that, or leave it out.");
  },
  tiny: tinyRecipe,
  studies: [curriculumStudy, ablationStudy],

  async readTasks(options, context): Promise<Chats> {
    const schedule = await readCurriculum(options.curriculum, options.seed);
    const samples = () => [sampleConversations(), ...(schedule ? [sampleChanges()] : [])];
    return { ...(await readChats(options, context, samples)), schedule };
  },

  async open(options, chats, context) {
    const { form, prompts, queryPrompts, abstain = chats.mayLackAnswers } = options;
    const answering = { form, prompts, queryPrompts, abstain, reward: answerRewardOf(options) };
    const { prepared, over, prepare, settled, dependsOn, close } = await openRecall(
      { ...options, abstain },
      chats,
      context,
    );
    const agent = answerAgent({ ...answering, ...prepared });
    const { find, histories } = liveHistories(chats, over);
    return {
      prepare,
      async makeTasks(from) {
        const { unanswerableShare: share, seed } = options;
        const made: ChatTask[] = [];
        if (abstain && share > 0)
          for await (const history of chats.historiesOf(from))
            made.push(...unanswerableQuestions(history, { share, seed }));
        return made;
      },
      environment: agent.environment,
      teach: agent.teach,
      score: async (task, { answer, turns }) => ({
        type: task.type,
        scorer: scorerOf(task),
        scores: await agent.score(task, answer, turns),
      }),
      async pose(request) {
        const { task, history } = await find(request);
        const { recall, recallMore } = history;
        return poseToAnswerAgent(task, request.earlier, { ...answering, recall, recallMore });
      },
      histories,
      settled: { ...settled, abstain },
      corpusFingerprint: chats.digests[0],
      dependsOn: { conversations: chats.digests, ...dependsOn },
      close,
    };
  },
});
