import fc from "fast-check";
import { expect, test } from "vitest";
import { Bm25, type Bm25Options } from "./bm25.js";
import { inputError } from "./doubles.test-util.js";
import type { Hit } from "./retriever.js";

function indexOf(texts: string[], options?: Bm25Options): Bm25 {
  return new Bm25({ ...options, passages: texts.map((text, place) => ({ id: String(place), text })) });
}

async function search(index: Bm25, query: string, topK = 5): Promise<Hit[]> {
  return (await index.search({ query, topK })).hits;
}

test("scores a worked example", async () => {
  // "cat" is in 2 of 3 passages: ln 1.6. The mean length is 2, so damping is 1.2 · 1.375 and 1.2 · 0.625.
  const index = indexOf(["cat cat dog", "cat", "red fish"], { k1: 1.2, b: 0.75 });
  expect(await search(index, "cat")).toEqual([
    { id: "1", text: "cat", score: expect.closeTo((Math.log(1.6) * 2.2) / 1.75, 12) },
    { id: "0", text: "cat cat dog", score: expect.closeTo((Math.log(1.6) * 4.4) / 3.65, 12) },
    { id: "2", text: "red fish", score: 0 },
  ]);
});

test("matches other forms of a word, and is not drawn to question words", async () => {
  const index = indexOf(["What did you do? When did it end?", "I PAINTED sunsets."]);
  const hits = await search(index, "When did you paint a sunset?");
  expect(hits.map(({ id, score }) => [id, score > 0])).toEqual([
    ["1", true],
    ["0", false],
  ]);
});

test.each([0, 1, 3])("k beyond the index: %i passages give as many hits", async (size) => {
  expect(await search(indexOf(Array(size).fill("cat")), "dog", 5)).toHaveLength(size);
});

test("k beyond the index: 200 passages, half equal, all come back, ties in the order added", async () => {
  const places = Array.from({ length: 200 }, (_, place) => place);
  const hits = await search(
    indexOf(places.map((place) => (place < 100 ? `dog ${place}` : "cat"))),
    "cat",
    200,
  );
  expect(hits.map(({ id }) => Number(id))).toEqual([...places.slice(100), ...places.slice(0, 100)]);
});

test.each([-1, 1.5, Number.NaN, Infinity])("refuses a topK of %f", async (topK) => {
  await expect(search(indexOf(["cat"]), "cat", topK)).rejects.toThrow(inputError(`but is ${topK}`));
});

test("refuses settings out of range", () => {
  expect(() => new Bm25({ k1: -1 })).toThrow(inputError("k1 must be 0 or more"));
  expect(() => new Bm25({ b: Number.NaN })).toThrow(inputError("b must be from 0 to 1"));
});

test("refuses a repeated id, and is left as it was", async () => {
  const index = indexOf(["cat"]);
  expect(() => index.add({ id: "0", text: "dog" })).toThrow(inputError('"0" is already in the index'));
  expect(await search(index, "dog")).toEqual([{ id: "0", text: "cat", score: 0 }]);
});

test("stops for an aborted signal", async () => {
  const signal = AbortSignal.abort(new Error("stopped"));
  await expect(indexOf(["cat"]).search({ query: "cat", topK: 1, signal })).rejects.toThrow("stopped");
});

const wordLists = fc.array(fc.constantFrom("cat", "dog", "fish", "bird", "red", "green"));

test("agrees with the formula, computed plainly, after every addition", async () => {
  const [k1, b] = [1.5, 0.6];
  const plainScore = (passages: string[][], words: string[], query: string[]): number =>
    [...new Set(query)].reduce((sum, term) => {
      const count = words.filter((word) => word === term).length;
      if (count === 0) return sum;
      const holders = passages.filter((passage) => passage.includes(term)).length;
      const relativeLength = (words.length * passages.length) / passages.flat().length;
      const rarity = Math.log((passages.length + 1) / (holders + 0.5));
      return sum + (rarity * count * (k1 + 1)) / (count + k1 * (1 - b + b * relativeLength));
    }, 0);
  await fc.assert(
    fc.asyncProperty(fc.array(wordLists), wordLists, async (passages, query) => {
      const index = new Bm25({ k1, b });
      for (const words of passages) {
        index.add({ id: String(index.size), text: words.join(" ") });
        const added = passages.slice(0, index.size);
        const hits = await search(index, query.join(" "), index.size);
        expect(hits.toSorted((x, y) => Number(x.id) - Number(y.id)).map(({ score }) => score)).toEqual(
          added.map((passage) => expect.closeTo(plainScore(added, passage, query), 10)),
        );
      }
    }),
    { seed: 1 },
  );
});

test("gives exactly the same hits whatever the order and repeats of the query's words", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(wordLists), wordLists, async (passages, query) => {
      const index = indexOf(passages.map((words) => words.join(" ")));
      const reworded = [...query.toReversed(), ...query].join(" ");
      expect(await search(index, reworded)).toEqual(await search(index, query.join(" ")));
    }),
    { seed: 1 },
  );
});
