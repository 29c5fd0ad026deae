import { generate } from "@proj/models";
import type { Context, Report } from "../command.js";
import { openPolicy } from "../open-policy.js";
import { pick } from "../settings/settings.js";

export async function run(context: Context): Promise<Report> {
  const { args, signal, settings: given } = context;
  // Reading a run needs the trainer's package, which would delay the first token for everyone else.
  const settings = given.run ? await (await import("../settings/stored-settings.js")).withRun(given) : given;
  const policy = await openPolicy({ ...context, settings }, { train: "nothing" });
  const { promptTokens, tokens, logprobs, text, stopReason } = await generate({
    ...pick(settings, ["maxTokens", "temperature", "seed"]),
    policy,
    prompt: args[0] as string,
    chat: settings.chat ?? false,
    signal,
  });
  return { json: { promptIds: promptTokens, tokenIds: tokens, logprobs, text, stopReason }, text };
}
