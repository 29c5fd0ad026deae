import { InputError, option, pick, requireOwnFile } from "@proj/core";
import {
  needsEncoder,
  SkillLibrary,
  skillAgent,
  skillOptions,
  skillRetrievalOptions,
} from "@proj/skill-library";
import { defineAgent } from "../../definition/agent-definition.js";
import { chooseTasks } from "../../definition/choose-tasks.js";
import { teacherOptions } from "../../models/chat-endpoint.js";
import { openEncoder } from "../../models/open-encoder.js";
import { retrievalOptions } from "../../retrieval/retrieval-options.js";
import { playRounds } from "./play-rounds.js";
import { GENERATED, PLAIN } from "./presets.js";
import { readSuite } from "./read-suite.js";
import { libraryPath, openRunLibrary } from "./run-library.js";
import { sageStudy } from "./sage-study.js";
import { skillRequests } from "./skill-requests.js";
import { type SkillSuite, taskRequestOptions } from "./skill-suite.js";
import { tinyRecipe } from "./tiny-recipe.js";

/** A few lessons of each kind let the policy succeed now and then. With none it never does, and RL has nothing to reward. */
const TAUGHT_PRACTICE_ROUNDS = 6;

/** Solves tasks by writing code for tools, and keeps the functions that it writes as skills. */
export const skills = defineAgent({
  name: "skills",
  headline: "tgc",
  options: {
    appworld: option
      .list(option.address, "addresses")
      .optional()
      .describe(
        "AppWorld servers that you have started, with commas between; the data is then AppWorld's folder",
      ),
    requestSeconds: option.positive
      .optional()
      .describe("the longest wait for an AppWorld server's reply; 120 by default"),
    waitSeconds: option.positive
      .optional()
      .describe("the longest wait for a free AppWorld server; 3,600 by default"),
    generatedApps: option
      .whole(0, 10_000)
      .default(0)
      .describe(
        "in the simulated world, further apps for lessons, and as many for RL, whose APIs only their docs tell",
      ),
    maxTurns: skillOptions.maxTurns,
    skillRetrieval: skillRetrievalOptions.by,
    questionRetrieval: option
      .choice("meaning", "ngram")
      .default("ngram")
      .describe("what takes the place of scenario for a user's question, which has none: meaning or ngram"),
    skillThreshold: skillRetrievalOptions.threshold,
    topK: skillRetrievalOptions.topK,
    // The paper's, for which its threshold is meant.
    encoder: retrievalOptions.encoder.default("sentence-transformers/all-MiniLM-L6-v2"),
    prompts: skillOptions.prompts,
  },
  trainingOptions: {
    skillReward: skillOptions.reward,
    chainLength: skillOptions.chainLength,
    repairShare: option
      .between(0, 1)
      .default(0)
      .describe(
        "in the simulated world, the share of skills whose lesson shows a failed call and its repair",
      ),
    ...teacherOptions,
  },
  requestOptions: taskRequestOptions,
  runsTools: true,
  codeOptions: ["data", "appworld"],
  defaults: {
    ...GENERATED,
    questionRetrieval: "meaning",
    groupsPerStep: 4,
    maxTokens: 128,
    learningRate: 5e-5,
    normalizer: "grpo",
    scaleRewards: "none",
    warmStartLearningRate: 1e-3,
  },
  presets: { plain: PLAIN, generated: GENERATED },
  implied: ({ appworld, data, model }) => ({
    ...(appworld && { maxTurns: 40, maxTokens: 1500 }),
    ...(data !== undefined && PLAIN),
    ...(model?.startsWith("tiny:") && { ...PLAIN, questionRetrieval: "ngram" as const }),
  }),
  tiny: tinyRecipe,
  studies: [sageStudy],

  check({ data }, { scaleRewards = "none", generatedApps, repairShare }) {
    if (data !== undefined && (generatedApps || repairShare))
      throw new InputError(
        "`generatedApps` and `repairShare` are for the simulated world. Leave them out, or `data`. A solution of your own may have a `mistake`.",
      );
    if (scaleRewards !== "none")
      throw new InputError("SAGE does not scale its advantages. Leave out `scaleRewards`.");
  },

  async readTasks(options, context): Promise<SkillSuite> {
    // Drawing them takes seconds, and a question is not asked in them.
    const generatedApps = context.purpose === "ask" ? 0 : options.generatedApps;
    return { ...(await readSuite({ ...options, generatedApps }, context)), contextOf: ({ id }) => id };
  },

  async open(options, suite, context) {
    const { purpose, run, signal } = context;
    const { skillRetrieval, skillThreshold: threshold, topK, skillReward: reward, maxTokens } = options;
    const { world, language, solution } = suite;
    const by =
      purpose === "ask" && skillRetrieval === "scenario" ? options.questionRetrieval : skillRetrieval;
    const encoder = needsEncoder(by) ? await openEncoder(context, options.encoder) : undefined;
    const retrieval = { by, encoder, threshold, topK };
    const playing = {
      ...pick(options, ["chainLength", "maxTurns", "prompts", "timeout"]),
      onSlow: context.warn,
      world,
      language,
      retrieval,
      reward,
    };
    const agent = skillAgent(playing);
    const library =
      purpose === "ask" && run !== undefined
        ? await openRunLibrary(run, retrieval)
        : new SkillLibrary({ language, retrieval });

    return {
      ...skillRequests(playing, suite.tasks("all"), library),
      maxTurns: options.maxTurns,
      // The lessons leave RL nothing to learn from the generated tasks, so it has the practice ones instead.
      seams: ({ tasks, validationTasks }) =>
        agent.training({ tasks: tasks.filter(({ type }) => type !== "generated"), validationTasks }),
      evaluate: (call) => playRounds(agent, call),
      playedTogether: ({ round }) => round,
      score: ({ type }, { rewards }) => ({ type, scores: rewards }),
      close: () => encoder?.dispose(),

      async teach(task, { teacher }) {
        if (!teacher && !solution)
          throw new InputError(
            "These tasks have no reference solutions. Add `teacher`, or set `warmStart` to 0.",
          );
        if (task.type === "practice" && task.round >= TAUGHT_PRACTICE_ROUNDS) return [];
        const others = suite.tasks("train").filter((other) => other !== task && other.family === task.family);
        return agent.teach({ tasks: [task, ...others.slice(0, 2)], teacher, solution, signal });
      },

      async afterTraining({ out, policy }) {
        const trained = chooseTasks(suite, "train", options).filter(({ type }) => type === "train");
        const families = new Set(new Map(trained.map(({ scenario, family }) => [scenario, family])).values());
        const written = await agent.evaluate({
          policy,
          tasks: trained.filter(({ family }) => families.has(family)),
          library: new SkillLibrary({ language }),
          maxTokens,
          signal,
          onProgress: ({ done, total }) => context.progress("Writing the skill library", done, total),
        });
        await requireOwnFile(libraryPath(out), /^\{\s*"version": \d+,\s*"language"/, "a skill library");
        await written.library.save({ path: libraryPath(out) });
      },
    };
  },
});
