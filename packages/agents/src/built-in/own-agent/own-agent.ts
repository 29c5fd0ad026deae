import { InputError, option } from "@proj/core";
import type { Driver } from "@proj/grpo";
import { openGateway, sampledReplies } from "@proj/serve";
import { defineAgent } from "../../definition/agent-definition.js";
import { teacherOptions } from "../../models/chat-endpoint.js";
import { checkRanking, openRankingJudge, rankingOptions } from "../judged/ranking-judge.js";
import { REWARDED_DEFAULTS, rewardedWorkload } from "../judged/rewarded-workload.js";
import { closeAgentModule, type ModuleTask, readAgentModule } from "./agent-module.js";
import { playModule } from "./play-module.js";
import { imitateTeacher } from "./teacher-episodes.js";

/** The user's own code, which calls the model through OpenAI's API. The gateway stands in for that model's endpoint. */
export const ownAgent = defineAgent({
  name: "agent",
  headline: "reward",
  compared: "all",
  options: {
    maxTurns: option.whole(1).default(32).describe("the most calls to the model in an episode"),
    ...rankingOptions,
  },
  trainingOptions: teacherOptions,
  defaults: REWARDED_DEFAULTS,
  implied: ({ teacher }) => (teacher ? { warmStart: 64 } : {}),
  codeOptions: ["data"],
  servedAsModel: "any name",
  tiny: "skills",

  check(options, given) {
    checkRanking(options);
    if (given.warmStart && options.teacher === undefined)
      throw new InputError(
        "`warmStart` needs `teacher`, an endpoint for your module to run against. Add it.",
      );
  },

  async readTasks({ data, timeout }, context) {
    if (context.purpose === "ask")
      throw new InputError(
        "This agent is your own code. Serve its run, and give your code that server's baseURL.",
      );
    return readAgentModule(data, { ...context, timeout });
  },

  async open(options, { module }, context) {
    const judge = await openRankingJudge(options, context);
    const setup = { module, gateway: await openGateway(), isJudged: judge !== undefined };
    const driver: Driver<ModuleTask> = async (task, driving) => {
      const { calls: _, ...episode } = await playModule(task, setup, sampledReplies(driving), driving);
      return episode;
    };
    return {
      ...rewardedWorkload<ModuleTask>({
        under: () => ({ driver, rewardWeights: module.rewardWeights }),
        isDriven: true,
        judge,
        scorer: judge ? "module and judge" : "module",
      }),
      maxTurns: options.maxTurns,
      demonstrate: (call) => imitateTeacher(options, { ...setup, ...call, judge }, context),
      async close() {
        await Promise.all([setup.gateway.close(), judge?.close()]);
        await closeAgentModule(module, context);
      },
    };
  },
});
