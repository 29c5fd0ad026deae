import { type Answer, findAgent, loadAgent } from "@proj/agents";
import { omit, pick } from "@proj/core";
import { agentNamedIn, agentOptions } from "./agent-options.js";
import type { Invocation, OptionGroups, Report } from "./command.js";

export const options = (words: string[]): OptionGroups => agentOptions("ask", agentNamedIn(words));

/**
 * The "assistant:" label to print after a prompt, or nothing if the prompt already ends with the start of the
 * reply.
 */
function replyLabel(text: string): string {
  return /\nassistant: .*$/.test(text) ? "" : "\nassistant: ";
}

function cited({ file, page, heading, text }: Answer["sources"][number]): string {
  const place = [file, page && `page ${page}`, heading].filter(Boolean).join(", ");
  return `Source: ${place}\n${text.replace(/^/gm, "  ")}`;
}

export async function run({ args: [name, question = ""], given, call }: Invocation): Promise<Report> {
  const definition = findAgent(name);
  const request = Object.keys(definition.requestOptions ?? {});
  const agent = await loadAgent({ ...omit(given, request), ...call, agent: definition });
  const json = await agent
    .ask({ ...pick(given, request), question, signal: call.signal })
    .finally(agent.close);
  const { prompt, turns, answer, sources } = json;
  if (definition.citesSources) return { json, text: [answer, ...sources.map(cited)].join("\n\n") };
  const steps = turns
    .map(({ action, observation = "", isNewPrompt }) =>
      isNewPrompt || observation.startsWith("user: ")
        ? `${action}\n${observation}${replyLabel(observation)}`
        : action + observation,
    )
    .join("");
  return { json, text: `${prompt}${replyLabel(prompt)}${steps.trimEnd()}\n\nAnswer: ${answer}` };
}
