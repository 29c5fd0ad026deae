import type { Environment, EpisodeContext } from "@proj/grpo";
import { searchAgent, searchOptions } from "@proj/sapo";
import type { Lesson } from "../../context/context.js";
import type { DocsOptions } from "./docs-options.js";
import { type Asked, rewardsOf, rightQuote, scoresOf } from "./judge-reply.js";
import type { Quote, Source } from "./quotes.js";
import { DECLINING, openingOf, QUOTING, readReply, sourcesOf } from "./read-reply.js";

const TOKENS_FOR_A_QUOTE = 80;

/** The `info` of an episode's one turn. */
export interface DocsInfo {
  sources: Source[];
  scores: Record<string, number>;
}

/** What the documents have for a question, and which of its words they lack. */
export interface Found {
  quotes: readonly Quote[];
  absent: readonly string[];
}

export interface DocsEnvironment extends Environment {
  /** The episode as it should go. */
  lesson(): Promise<Lesson>;
}

/** The search agent reads what was found once and answers. Its reply is taken as a quotation of what it was shown, or as a refusal. */
export function docsEnvironment(
  task: Asked,
  { quotes, absent }: Found,
  { topK, prompts }: Pick<DocsOptions, "topK" | "prompts">,
  context: EpisodeContext & { onShown?(sources: Source[]): void },
): DocsEnvironment {
  const hits = quotes
    .slice(0, topK)
    .map(({ title, text }, i) => ({ id: String(i), text: `"${title}"\n${text}`, score: 0 }));
  // The hint stands last in the prompt, where a small model heeds it.
  const hint = absent.length > 0 ? `\n${prompts.absent} ${absent.join(", ")}.` : "";
  let shown: Quote[] = [];
  const reader = searchAgent({
    retriever: { search: async () => ({ hits }) },
    mode: "rag",
    topK,
    observationTokens: TOKENS_FOR_A_QUOTE * topK,
    prompts: { ...searchOptions.prompts.parse({}), task: prompts.task, answer: prompts.answer },
  }).environment(
    { question: task.question, answers: [] },
    {
      ...context,
      onShown({ length }) {
        shown = quotes.slice(0, length);
      },
    },
  );
  const start = async (): Promise<string> => `${await reader.start()}${hint}`;
  function rightAction(): string {
    const right = rightQuote(task, shown);
    return `<answer> ${right ? `${QUOTING} ${openingOf(right)}` : DECLINING} </answer>`;
  }
  return {
    stop: reader.stop,
    start,
    rightAction,
    async step(action) {
      const reply = readReply((await reader.step(action)).answer ?? "", shown);
      const info: DocsInfo = { sources: sourcesOf(reply), scores: scoresOf(task, reply, shown) };
      context.onShown?.(info.sources);
      return { done: true, answer: reply.answer, rewards: rewardsOf(task, reply, shown), info };
    },
    lesson: async () => ({ prompt: await start(), turns: [{ action: rightAction() }], stop: reader.stop }),
  };
}
