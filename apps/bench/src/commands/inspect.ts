import { describeFile } from "@proj/datasets";
import type { Context, Report } from "../command.js";
import { table } from "../terminal/tables.js";

export async function run({ args, settings }: Context): Promise<Report> {
  const description = await describeFile(args[0] as string, settings);
  const { byType, ...totals } = description;
  const types = Object.entries(byType).map(([type, count]) => [`${type} questions`, count]);
  return { json: description, text: table([...Object.entries(totals), ...types]) };
}
