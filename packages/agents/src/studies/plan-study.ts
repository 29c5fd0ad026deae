import { InputError, type OptionValues, omit, option } from "@proj/core";
import { z } from "zod";
import { quoted, type Values } from "../context/values.js";
import { presetOf } from "../definition/resolve-options.js";
import { defaultsOf } from "../definition/study.js";
import { DEFAULT_MODEL } from "../models/open-policy.js";
import { SAPO_TERM } from "../training/method.js";
import { type AgentStudy, findArm } from "./agent-study.js";
import { cellFolder } from "./cell-folder.js";
import { describeVariation, rlOptionsOf, variations } from "./variations.js";

export const planOptions = {
  out: option.text.optional().describe("the folder to write; by default runs/study-NAME"),
  arms: option
    .list(option.text, "names")
    .optional()
    .describe("the arms to run, with commas between; by default all"),
  seeds: option
    .list(option.whole(0, 2 ** 32), "seeds")
    .optional()
    .describe("the seeds to run; by default 1,2,3"),
  models: option.list(option.text, "names").optional().describe("several models to run, with commas between"),
  vary: z
    .union([option.text, z.record(z.string(), z.unknown())], "settings with their values are needed")
    .optional()
    .describe('RL settings to cross, such as "learning-rate=1e-4,1e-3 updates-per-step=4,16"'),
  timeBudget: option.positive
    .optional()
    .describe("stop after this many minutes and report what is finished; the same command goes on"),
};

/** What a user has set for a study. */
export type StudyValues = OptionValues<typeof planOptions> & Values;

/** One run of a study. */
export interface Cell {
  model: string;
  arm: string;
  /** What `vary` set, as text. It is empty for an arm that does no RL. */
  variation: string;
  seed: number;
  folder: string;
  /** Those that the study and the user set. The agent's defaults lie under them. */
  options: Values;
  from?: Cell;
}

/** An arm may override these options even when the user has given them. For any other option, that clash is refused. */
const ARM_MAY_OVERRIDE = ["steps", "warmStart", "groupSize"];

/**
 * The options that all of a model's arms share. Validation is off by default, since keeping the best step in place of
 * the last would hide a collapse in training.
 */
export function sharedByArms(study: AgentStudy, given: Values, model?: unknown): Values {
  const preset = omit(presetOf(study.definition, given), ["evalEvery"]);
  const chosen = { ...preset, ...omit(given, Object.keys(planOptions)) };
  const own = model ?? chosen.model ?? study.defaults?.model ?? DEFAULT_MODEL;
  return { evalEvery: 0, ...defaultsOf(study, own), ...chosen, model: own };
}

/** The cells to run. Seeds come last to change, so a study that runs out of time has compared all of its arms. */
export function planStudy(study: AgentStudy, given: StudyValues, out: string): Cell[] {
  const { arms = Object.keys(study.arms), models = [sharedByArms(study, given).model as string] } = given;
  const { seeds = given.seed === undefined ? [1, 2, 3] : [given.seed as number] } = given;
  const varied = variations(study, given.vary);
  for (const arm of arms) {
    const own = Object.keys(findArm(study, arm).options).find(
      (name) =>
        (name in given && !ARM_MAY_OVERRIDE.includes(name)) ||
        (name in (varied[0] ?? {}) && name !== "steps"),
    );
    if (own) throw new InputError(`The arm ${arm} sets ${quoted(own)} itself. Leave out one of them.`);
  }

  function cell(model: string, seed: number, arm: string, variation: Values): Cell {
    const { options: own, from, ignores = [] } = findArm(study, arm);
    const all: Values = { ...sharedByArms(study, given, model), ...variation, ...own, seed };
    // A cell leaves out what cannot affect it, so that another sweep in the same folder finds it finished.
    const unused =
      own.steps === 0 ? rlOptionsOf(study) : [...(all.objective === "sapo" ? [] : SAPO_TERM), ...ignores];
    const text = describeVariation(omit(variation, unused));
    return {
      model,
      arm,
      variation: text,
      seed,
      folder: cellFolder(out, { model, arm, variation: text, seed }),
      options: { evalEvery: 0, ...omit(all, unused), ...own, ...(from && { warmStart: 0 }) },
      from: from === undefined ? undefined : cell(model, seed, from, {}),
    };
  }

  const armsAt = (place: number, model: string): string[] =>
    arms.filter((arm) => {
      const { oneSeed, needs } = findArm(study, arm);
      const isOff = needs !== undefined && sharedByArms(study, given, model)[needs] === "none";
      return (place === 0 || !oneSeed) && !isOff;
    });
  const cells = seeds.flatMap((seed, place) =>
    models.flatMap((model) =>
      varied.flatMap((variation) => armsAt(place, model).map((arm) => cell(model, seed, arm, variation))),
    ),
  );
  return [...new Map(cells.map((planned) => [planned.folder, planned])).values()];
}
