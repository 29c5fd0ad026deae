import { type OptionValues, option, parseOptions } from "@proj/core";
import { z } from "zod";

export const searchOptions = {
  mode: option
    .choice("agent", "rag", "closed-book")
    .default("agent")
    .describe("agent, or a baseline: rag searches once for the question, and closed-book never"),
  layout: option
    .choice("reply", "page")
    .default("reply")
    .describe(
      "reply: passages follow each search within one reply; page: the question is the first search, and each turn reads all passages and then the question",
    ),
  think: option.switch
    .default(false)
    .describe(
      "ask for a thought before each move, as Search-R1 does; a very small model does better without",
    ),
  topK: option.whole(1, 1e6).default(2).describe("passages for each search"),
  maxSearches: option
    .whole(0, 100)
    .default(2)
    .describe("searches and invalid moves before the last turn, which must answer"),
  observationTokens: option.whole(1).default(400).describe("the most tokens of a search's passages"),
  freshPassages: option.switch
    .default(true)
    .describe("a search passes over the passages that were already shown"),
  repeatQuestion: option.switch
    .default(true)
    .describe("within a reply, the question stands again after each search's passages"),
  reward: option
    .choice("f1", "em", "format")
    .default("f1")
    .describe("f1, em, or format, which is Search-R1's exact match with credit for form"),
  searchReward: option
    .choice("none", "evidence")
    .default("none")
    .describe(
      "what a search earns: none, or evidence, which is the share of gold passages that it adds, or else whether it brings the answer",
    ),
  queryVariety: option
    .between(0, 1)
    .default(0.2)
    .describe("in a reply, the share of the scripted teacher's first queries that reword the question"),
  prompts: option
    .prompts({
      task: "Answer the question.",
      think: "Reason between <think> and </think> first, and again whenever you learn something.",
      search: "To look something up, write <search> a query </search>, and passages will follow.",
      answer: "Give a short answer like this: <answer> Lisbon </answer>.",
      lastPage: "No search is left.",
      // The reminder spells no tags, so that a parser of the whole episode cannot take it for an answer.
      reminder: "\nThat was neither a search nor an answer. I must write one of them, inside its tags.\n",
    })
    .describe("the sentences of the search agent's instructions"),
};

const schema = z.strictObject(searchOptions);

export type SearchSettings = OptionValues<typeof searchOptions>;

export function parseSearchSettings(options: Partial<SearchSettings>): SearchSettings {
  return parseOptions(schema, options);
}

/** Whether the question is searched for before the policy's first turn. */
export function opensWithSearch({ mode, layout, maxSearches }: SearchSettings): boolean {
  return mode === "rag" || (mode === "agent" && layout === "page" && maxSearches > 0);
}
