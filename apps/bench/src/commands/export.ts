import { exportOptions, exportRun } from "@proj/agents/models";
import { backendOptions } from "@proj/agents/terminal";
import type { Invocation, Report } from "./command.js";

export const options = { Common: exportOptions, Machine: backendOptions };

export async function run({ args: [run = ""], given, call }: Invocation): Promise<Report> {
  const { written, ...json } = await exportRun({ ...given, ...call, run });
  const ready = `${json.out} is ready to use. Add --out to copy it, or --merged for a whole model.`;
  const base = json.merged
    ? ` It is merged into the ${json.weights} base, in fp32. For the exact base, add --weights stored.`
    : ` It was trained on the ${json.weights} base.`;
  const text = (written ? `Wrote ${json.out}.` : ready) + (json.weights === "stored" ? "" : base);
  return { json, text };
}
