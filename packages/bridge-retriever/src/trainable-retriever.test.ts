import { randomStream } from "@proj/core";
import { buildIndex } from "@proj/retrieval";
import { expect, it } from "vitest";
import { PASSAGES, smallEncoder } from "./setting.test-util.js";
import { TrainableRetriever } from "./trainable-retriever.js";

it("deals a search's episodes among `draws` draws, which change with the step", async () => {
  const encoder = await smallEncoder();
  const index = await (await buildIndex({ passages: PASSAGES, encoder })).vectors({ encoder });
  async function distinctDraws(draws, step) {
    const retriever = new TrainableRetriever({ encoder, index, draws, temperature: 10 });
    const search = (_, member) => retriever.search({ query: "where", topK: 4, random: randomStream(member) });
    const results = await retriever.drawing(() => Promise.all(Array.from({ length: 12 }, search)), step);
    return new Set(results.map(({ draw }) => draw.drawn.join()));
  }
  expect((await distinctDraws(0, 1)).size).toBeGreaterThan(9);
  expect((await distinctDraws(2, 1)).size).toBe(2);
  expect(await distinctDraws(2, 1)).toEqual(await distinctDraws(2, 1));
  expect(await distinctDraws(2, 2)).not.toEqual(await distinctDraws(2, 1));
});
