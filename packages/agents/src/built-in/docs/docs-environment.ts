import type { Environment, EpisodeContext } from "@proj/grpo";
import { searchAgent, searchOptions } from "@proj/sapo";
import type { Lesson } from "../../context/context.js";
import type { DocsOptions } from "./docs-options.js";
import { type Excerpt, type Source, shownText } from "./excerpt.js";
import { type Asked, rewardsOf, rightQuote, scoresOf } from "./judge-reply.js";
import { DECLINING, readReply, sourcesOf } from "./read-reply.js";

const TOKENS_FOR_A_PASSAGE = 250;

/** The `info` of an episode's one turn. */
export interface DocsInfo {
  sources: Source[];
  scores: Record<string, number>;
}

export interface DocsEnvironment extends Environment {
  /** The episode as it should go. */
  lesson(): Promise<Lesson>;
}

/** The search agent reads `found` once and answers. Its reply is taken as a quotation of what it was shown, or as a refusal. */
export function docsEnvironment(
  task: Asked,
  found: readonly Excerpt[],
  { topK, prompts }: Pick<DocsOptions, "topK" | "prompts">,
  context: EpisodeContext,
): DocsEnvironment {
  const hits = found
    .slice(0, topK)
    .map((excerpt) => ({ id: excerpt.source.id, text: shownText(excerpt), score: 0 }));
  let shown: Excerpt[] = [];
  const reader = searchAgent({
    retriever: { search: async () => ({ hits }) },
    mode: "rag",
    topK,
    observationTokens: TOKENS_FOR_A_PASSAGE * topK,
    prompts: { ...searchOptions.prompts.parse({}), ...prompts },
  }).environment(
    { question: task.question, answers: [] },
    {
      ...context,
      onShown({ length }) {
        shown = found.slice(0, length);
      },
    },
  );
  return {
    stop: reader.stop,
    start: () => reader.start(),
    async step(action) {
      const reply = readReply((await reader.step(action)).answer ?? "", shown);
      const info: DocsInfo = { sources: sourcesOf(reply), scores: scoresOf(task, reply, shown) };
      return { done: true, answer: reply.answer, rewards: rewardsOf(task, reply, shown), info };
    },
    async lesson() {
      const prompt = await reader.start();
      const action = `<answer> ${rightQuote(task, shown) ?? DECLINING} </answer>`;
      return { prompt, turns: [{ action }], stop: reader.stop };
    },
  };
}
