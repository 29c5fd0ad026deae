import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Context, Report } from "../command.js";
import { InputError } from "../input-error.js";
import { openPolicy } from "../open-policy.js";
import { withRun } from "../settings/stored-settings.js";

export async function run(context: Context): Promise<Report> {
  const run = context.args[0] as string;
  const settings = await withRun({ ...context.settings, run });
  const { merged = false, out = merged ? join(run, "merged") : undefined } = settings;
  if (out === undefined) {
    const saved = settings.adapter ?? settings.model;
    return {
      json: { out: saved, merged },
      text: `${saved} is ready to use. Add --out to copy it, or --merged for a whole model.`,
    };
  }
  if ((await readdir(out).catch(() => [])).length > 0) {
    throw new InputError(`${out} is not empty. Remove it, or choose another folder with --out.`);
  }
  const policy = await openPolicy({ ...context, settings }, { train: "nothing" });
  await policy.save({ folder: out, merged });
  return { json: { out, merged }, text: `Wrote ${out}.` };
}
