import { createRequire } from "node:module";
import { type Example, finalAnswerNumber, scoreOwnAnswer, scoreToolCalls } from "@proj/datasets";
import type { Reward } from "@proj/grpo";
import { readCalls, type ToolForm } from "@proj/models";
import type { Ajv2020, ValidateFunction } from "ajv/dist/2020.js";
import type { RowTask } from "../rows/row-tasks.js";

export interface RewardSet {
  rewards?: Record<string, Reward<RowTask>>;
  rewardWeights?: Record<string, number>;
}

interface BuiltInReward {
  /** Says what a row lacks for this reward, and how to mend it. A usable row gives undefined. */
  faultOf(example: Example): string | undefined;
  open(form: ToolForm): RewardSet;
}

/**
 * The reward for JSON that misses the schema. It beats prose, so a model that cannot yet follow the schema still has a
 * signal to learn from.
 */
const ANY_JSON = 0.25;

const needsAnswer = ({ answers }: Example): string | undefined =>
  answers.length > 0 ? undefined : 'there is no answer to compare with. Add an "answer" or a "completion".';

const numberOf: (call: Parameters<Reward<RowTask>>[0]) => number | undefined = ({ completion, episode }) =>
  finalAnswerNumber(completion, { isCut: episode.stopReason === "length" });

/** Loaded on use, so that no other command pays for it at start-up. */
function openAjv(): Ajv2020 {
  const Ajv: typeof Ajv2020 = createRequire(import.meta.url)("ajv/dist/2020.js");
  return new Ajv({ strict: false, validateFormats: false, addUsedSchema: false });
}

let ajv: Ajv2020 | undefined;
const validators = new Map<string, ValidateFunction>();

function validatorOf({ $schema: _, ...schema }: Record<string, unknown>): ValidateFunction {
  const key = JSON.stringify(schema);
  ajv ??= openAjv();
  if (!validators.has(key)) validators.set(key, ajv.compile(schema));
  return validators.get(key) as ValidateFunction;
}

function scoreJson(completion: string, schema: Record<string, unknown>): number {
  let value: unknown;
  try {
    value = JSON.parse(completion);
  } catch {
    return 0;
  }
  if (validatorOf(schema)(value)) return 1;
  return typeof value === "object" && value !== null ? ANY_JSON : 0;
}

export const BUILT_IN_REWARDS: Record<string, BuiltInReward> = {
  exact: {
    faultOf: needsAnswer,
    open: () => ({
      rewards: { exact: ({ task, completion }) => scoreOwnAnswer(task.answers, completion).em },
    }),
  },
  f1: {
    faultOf: needsAnswer,
    open: () => ({ rewards: { f1: ({ task, completion }) => scoreOwnAnswer(task.answers, completion).f1 } }),
  },
  number: {
    faultOf: (example) =>
      needsAnswer(example) ??
      (example.answers.some((answer) => finalAnswerNumber(answer) !== undefined)
        ? undefined
        : "the answer holds no number. Mend the row, or choose another reward."),
    open: () => ({
      rewards: {
        number(call) {
          const given = numberOf(call);
          return (
            given !== undefined && call.task.answers.some((answer) => finalAnswerNumber(answer) === given)
          );
        },
        noNumber: (call) => numberOf(call) === undefined,
      },
      rewardWeights: { noNumber: 0 },
    }),
  },
  "json-schema": {
    faultOf({ schema }) {
      if (!schema) return 'there is no schema to follow. Add a "schema" that is a JSON schema.';
      try {
        return void validatorOf(schema);
      } catch (error) {
        return `${(error as Error).message}. Mend the schema.`;
      }
    },
    open: () => ({
      rewards: { "json-schema": ({ task, completion }) => scoreJson(completion, task.schema ?? {}) },
    }),
  },
  "tool-call": {
    faultOf: ({ calls }) =>
      calls
        ? undefined
        : 'there are no calls to compare with. Add "tool_calls": [{"name": "…", "arguments": {…}}].',
    open(form) {
      const score: Reward<RowTask> = ({ task, completion }) =>
        scoreToolCalls(task.calls ?? [], readCalls(form, completion).toolCalls);
      return {
        rewards: { "tool-call": score, exactCalls: (call) => score(call) === 1 },
        rewardWeights: { exactCalls: 0 },
      };
    },
  },
  judge: { faultOf: () => undefined, open: () => ({}) },
};
