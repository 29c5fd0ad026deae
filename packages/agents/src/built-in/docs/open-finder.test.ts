import { expect, it, onTestFinished, vi } from "vitest";
import { folderWith, SMALL_MODEL } from "#test-support";
import { loadAgent } from "../../index.js";

/** A test double of a checker, to which only salt bears on salt. */
vi.mock("../../models/open-reranker.js", () => ({
  openReranker: async () => ({
    score: async ({ query, texts }) =>
      texts.map((text) => (query.includes("salt") && text.includes("salt") ? -5 : -10)),
    dispose() {},
  }),
}));

it("shows nothing for a question on another subject, and so declines it", async () => {
  const corpus = folderWith({ "Elby.md": "Elby has a market. Elby sells salt." });
  const agent = await loadAgent({
    agent: "docs",
    model: SMALL_MODEL,
    retriever: "bm25",
    corpus,
    maxTokens: 4,
  });
  onTestFinished(agent.close);
  expect((await agent.ask({ question: "Has Elby salt?" })).prompt).toContain("Elby has a market.");
  const { prompt, answer, sources } = await agent.ask({ question: "Has Elby a market?" });
  expect([prompt.includes("Elby has"), answer, sources]).toEqual([false, "The documents do not say.", []]);
});
