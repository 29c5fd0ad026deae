import { existsSync } from "node:fs";
import { join } from "node:path";
import { python } from "@proj/app-world";
import { SkillLibrary, type SkillRetrieval } from "@proj/skill-library";
import { InputError } from "../input-error.js";
import { storedSettings } from "../settings/stored-settings.js";

export const libraryPath = (run: string): string => join(run, "skills.json");

/** The skills that a trained agent wrote for its training tasks. */
export async function openRunLibrary(run: string, retrieval?: SkillRetrieval): Promise<SkillLibrary> {
  const { appworld } = await storedSettings(run);
  const path = libraryPath(run);
  if (!existsSync(path))
    throw new InputError(`${run} has no skills.json. To write it: train skills --out ${run} --resume`);
  return SkillLibrary.load({ path, language: appworld && python, retrieval });
}
