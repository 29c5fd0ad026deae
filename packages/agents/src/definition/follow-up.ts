/**
 * Agents are trained on questions that stand alone. For one that follows others, the earlier turns go before the prompt,
 * where they leave the question in its trained place, and each search is also made with their words.
 */
import type { Environment } from "@proj/grpo";
import type { Prompt } from "@proj/models";

/** An earlier question of the same conversation, with its answer. */
export interface Exchange {
  question: string;
  answer: string;
}

const MOST_EXCHANGES = 3;
const MOST_CHARACTERS = 400;

/** English words that point at something said before. */
const REFERS_BACK =
  /\b(it|its|he|him|his|she|her|they|them|their|there|then|that|this|those|these)\b|^\W*(and|what about|how about)\b/i;

/** The last exchange, and those before it for as long as each leans on the one before. */
export function relevantExchanges(earlier: readonly Exchange[]): Exchange[] {
  const start = earlier.findLastIndex(({ question }) => !REFERS_BACK.test(question));
  const clip = (text: string): string =>
    [...text.replace(/\s+/g, " ").trim()].slice(0, MOST_CHARACTERS).join("");
  return earlier
    .slice(Math.max(0, start, earlier.length - MOST_EXCHANGES))
    .map(({ question, answer }) => ({ question: clip(question), answer: clip(answer) }));
}

export interface FollowUp {
  question: string;
  /** The earlier exchanges that the question may refer to. */
  earlier: readonly Exchange[];
}

/** A question of more words than this has a topic of its own, and lacks at most a name. */
const SHORT_WORDS = 5;

/** A capital shows a name, except where it begins a question. */
function namesIn({ question, answer }: Exchange): string[] {
  return `${question.replace(/^\S+/, "")} ${answer}`.match(/\p{Lu}[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * Puts words of the earlier exchanges before `text`. A long question gets only their names, if they have any, since
 * more words would pull the search back to the earlier topic.
 */
function withEarlierWords(text: string, { question, earlier }: FollowUp): string {
  const names = question.trim().split(/\s+/).length > SHORT_WORDS ? earlier.flatMap(namesIn) : [];
  const words = names.length > 0 ? new Set(names) : earlier.flatMap((one) => [one.question, one.answer]);
  return [...words, text].join(" ");
}

/** The question, after the earlier turns if it points at them. */
export function standingAlone({ question, earlier }: FollowUp): string {
  return REFERS_BACK.test(question) ? withEarlierWords(question, { question, earlier }) : question;
}

/** Takes hits in turn from the query's own search and from one with the earlier words, so a new topic is still found. */
export async function searchFollowingUp<Hit extends { id: string }>(
  { question, earlier }: FollowUp,
  query: string,
  search: (query: string) => Promise<Hit[]>,
): Promise<Hit[]> {
  if (earlier.length === 0) return search(query);
  const lists = [await search(query), await search(withEarlierWords(query, { question, earlier }))];
  if (REFERS_BACK.test(question)) lists.reverse();
  const count = Math.max(...lists.map(({ length }) => length));
  const inTurn = Array.from({ length: count }, (_, rank) => lists.flatMap((hits) => hits[rank] ?? [])).flat();
  return inTurn.filter(({ id }, place) => inTurn.findIndex((hit) => hit.id === id) === place).slice(0, count);
}

/** The environment, with a system message and earlier turns before each of its prompts. */
export function withPreamble(
  environment: Environment,
  { system, earlier }: { system?: string; earlier: readonly Exchange[] },
): Environment {
  if (!system && earlier.length === 0) return environment;
  const lines = earlier.map(({ question, answer }) => `User: ${question}\nYou: ${answer}\n`);
  const recap = earlier.length > 0 ? `Earlier in this conversation:\n${lines.join("")}\n` : "";
  function prefaced(own: Prompt): Prompt {
    const prompt = typeof own === "string" ? { messages: [{ role: "user", content: own }] } : own;
    const messages = prompt.messages.map((message) => ({ ...message }));
    const asking = messages.findLast(({ role }) => role === "user");
    if (asking) asking.content = recap + asking.content;
    if (system && messages[0]?.role === "system") messages[0].content = `${system}\n\n${messages[0].content}`;
    else if (system) messages.unshift({ role: "system", content: system });
    return { ...prompt, messages };
  }
  return {
    start: async () => prefaced(await environment.start()),
    stop: environment.stop,
    async step(action) {
      const outcome = await environment.step(action);
      const shown = "observation" in outcome ? outcome.observation : "";
      if (typeof shown === "string" || !("prompt" in shown)) return outcome;
      return { ...outcome, observation: { prompt: prefaced(shown.prompt) } };
    },
    close: () => environment.close?.(),
  };
}
