import { findAgent, loadAgent } from "@proj/agents";
import { omit, pick } from "@proj/core";
import { agentNamedIn, agentOptions } from "./agent-options.js";
import type { Invocation, OptionGroups, Report } from "./command.js";

export const options = (words: string[]): OptionGroups => agentOptions("ask", agentNamedIn(words));

/** None where the text already begins the reply. */
function replyLabel(text: string): string {
  return /\nassistant: .*$/.test(text) ? "" : "\nassistant: ";
}

export async function run({ args: [name, question = ""], given, call }: Invocation): Promise<Report> {
  const definition = findAgent(name);
  const request = Object.keys(definition.requestOptions ?? {});
  const agent = await loadAgent({ ...omit(given, request), ...call, agent: definition });
  const json = await agent
    .ask({ ...pick(given, request), question, signal: call.signal })
    .finally(agent.close);
  const { prompt, turns, answer } = json;
  const steps = turns
    .map(({ action, observation = "", isNewPrompt }) =>
      isNewPrompt || observation.startsWith("user: ")
        ? `${action}\n${observation}${replyLabel(observation)}`
        : action + observation,
    )
    .join("");
  return { json, text: `${prompt}${replyLabel(prompt)}${steps.trimEnd()}\n\nAnswer: ${answer}` };
}
