import { InputError } from "../input-error.js";
import type { Pipeline } from "../pipelines/pipeline.js";
import type { Settings } from "../settings/settings.js";
import { ablationStudy } from "./ablation.js";
import { bridgeStudy } from "./bridge.js";
import { curriculumStudy } from "./curriculum.js";
import { managerStudy } from "./manager.js";
import { sageStudy } from "./sage.js";
import { sapoStudy } from "./sapo.js";
import type { Arm, Study } from "./study.js";

export const STUDIES: Study[] = [
  sapoStudy,
  sageStudy,
  bridgeStudy,
  curriculumStudy,
  ablationStudy,
  managerStudy,
];

export function findStudy(name: string | undefined): Study {
  const study = STUDIES.find((known) => known.name === name);
  if (study) return study;
  throw new InputError(
    `There is no study "${name}". Choose from ${STUDIES.map((known) => known.name).join(", ")}, all.`,
  );
}

export function findArm({ name: study, arms }: Study, name: string): Arm {
  if (Object.hasOwn(arms, name)) return arms[name] as Arm;
  throw new InputError(
    `The study ${study} has no arm "${name}". Choose from ${Object.keys(arms).join(", ")}.`,
  );
}

/** An arm's settings, for one run by itself, with a warm start of its own. */
export function armSettings(pipeline: Pipeline, name: string): Settings {
  const study = STUDIES.find((known) => known.pipeline === pipeline);
  if (!study) throw new InputError(`${pipeline.name} has no study, and so no arms. Leave out --arm.`);
  return { ...study.defaults, ...findArm(study, name).settings };
}
