import { InputError, option } from "@proj/core";
import { isAddress } from "../context/values.js";

export const judgeModelOption = option.text.optional().describe("the judge's model name at that address");

export function checkJudgeModel({ judge, judgeModel }: { judge?: string; judgeModel?: string }): void {
  if (judgeModel !== undefined && !isAddress(judge))
    throw new InputError("`judgeModel` is for an endpoint, and `judge` is no address. Leave it out.");
}
