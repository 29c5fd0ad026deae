import { type Episode, type EvaluateOptions, evaluate } from "@proj/grpo";
import type { Policy } from "@proj/models";
import type { Task } from "../../definition/tasks.js";
import type { Workload } from "../../definition/workload.js";
import { judgedRollout } from "./judged-rollout.js";
import type { RankingJudge } from "./ranking-judge.js";

export const REWARDED_DEFAULTS = { groupsPerStep: 4, maxTokens: 256, evalEvery: 20, validationLimit: 100 };

interface Rewarding<T> {
  /** How episodes are played and rewarded under a policy. */
  under(policy: Policy): Pick<EvaluateOptions<T>, "driver" | "rewards" | "rewardWeights">;
  /** Only under a driver or a judge can an episode fail, and only there are failures counted. */
  isDriven?: boolean;
  judge?: RankingJudge;
  /** What evaluations call the reward. */
  scorer: string;
}

/** The parts of a workload whose score is its reward, in training and in evaluation alike. */
export function rewardedWorkload<T extends Task>({
  under,
  judge,
  scorer,
  isDriven,
}: Rewarding<T>): Pick<Workload<T>, "seams" | "evaluate" | "score"> {
  function playing(policy: Policy): ReturnType<typeof under> & Pick<EvaluateOptions<T>, "rollout"> {
    const own = under(policy);
    return { ...own, rollout: judge && judgedRollout<T>(judge, own.rewardWeights) };
  }
  return {
    seams: ({ policy }) => playing(policy),
    evaluate: (options) => evaluate({ ...options, ...playing(options.policy) }),
    score({ type }, episode) {
      const { rewards, reward, failure } = episode as Episode;
      const failed = (isDriven || judge) && { failed: Number(failure !== undefined) };
      return { type, scorer, scores: { ...rewards, reward: reward ?? 0, ...failed } };
    },
  };
}
