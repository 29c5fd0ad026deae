import { InputError } from "../input-error.js";
import { DEFAULT_MODEL } from "../open-policy.js";
import { findPipeline, presetOf } from "../pipelines/find-pipeline.js";
import { BRIDGE, SAPO } from "../settings/groups.js";
import { flagOf, type Settings, without } from "../settings/settings.js";
import { cellFolder } from "./cell-folder.js";
import { findArm } from "./find-study.js";
import { defaultsOf, type Study } from "./study.js";
import { describeVariation, RL_SETTINGS, variations } from "./variations.js";

/** One run of a study. */
export interface Cell {
  model: string;
  arm: string;
  /** What `--vary` set, as text. It is empty for an arm that does no RL. */
  variation: string;
  seed: number;
  folder: string;
  settings: Settings;
  from?: Cell;
}

/** The last step is what is tested, or validation would hide a collapse. */
export const UNVALIDATED: Settings = { evalEvery: 0 };

/** An arm may set these aside: the user gave them for the study as a whole. */
const BUDGETS = ["steps", "warmStart", "groupSize"];

/** The cells to run. Seeds come last to change, so a study that runs out of time has compared all of its arms. */
export function planStudy(study: Study, given: Settings, out: string): Cell[] {
  const chosen = { ...presetOf(study.pipeline, given), ...given };
  const settings = { ...study.defaults, ...chosen };
  const { arms = Object.keys(study.arms), models = [settings.model ?? DEFAULT_MODEL] } = given;
  const { seeds = given.seed === undefined ? [1, 2, 3] : [given.seed] } = given;
  const sharedBy = (model: string): Settings =>
    without({ ...defaultsOf(study, model), ...chosen }, [
      "arms",
      "models",
      "seeds",
      "vary",
      "timeBudget",
      "out",
    ]);
  const varied = variations(given.vary);
  findPipeline(study.pipeline.name, varied[0] ?? {});
  for (const arm of arms) {
    const own = Object.keys(findArm(study, arm).settings).find(
      (name) => (name in given && !BUDGETS.includes(name)) || (name in (varied[0] ?? {}) && name !== "steps"),
    );
    if (own) throw new InputError(`The arm ${arm} sets ${flagOf(own)} itself. Leave out one of them.`);
  }

  function cell(model: string, seed: number, arm: string, variation: Settings): Cell {
    const { settings: own, from } = findArm(study, arm);
    const all = { ...sharedBy(model), ...variation, ...own, model, seed };
    // A cell leaves out what cannot affect it, so that another sweep in the same folder finds it finished.
    const unused =
      own.steps === 0
        ? RL_SETTINGS
        : [...(all.objective === "sapo" ? [] : SAPO), ...(own.arm === "frozen" ? BRIDGE : [])];
    const text = describeVariation(without(variation, unused));
    return {
      model,
      arm,
      variation: text,
      seed,
      folder: cellFolder(out, { model, arm, variation: text, seed }),
      settings: { ...UNVALIDATED, ...without(all, unused), ...own, ...(from && { warmStart: 0 }) },
      from: from === undefined ? undefined : cell(model, seed, from, {}),
    };
  }

  const armsAt = (place: number, model: string): string[] =>
    arms.filter((arm) => {
      const { oneSeed, needs } = findArm(study, arm);
      return (place === 0 || !oneSeed) && (needs === undefined || sharedBy(model)[needs] !== "none");
    });
  const cells = seeds.flatMap((seed, place) =>
    models.flatMap((model) =>
      varied.flatMap((variation) => armsAt(place, model).map((arm) => cell(model, seed, arm, variation))),
    ),
  );
  return [...new Map(cells.map((planned) => [planned.folder, planned])).values()];
}
