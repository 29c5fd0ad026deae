import { expect, test, vi } from "vitest";
import { formatMemory } from "./memory.js";
import { MemoryBank } from "./memory-bank.js";
import { PET_ENCODER } from "./pet-encoder.test-util.js";

const found = async (bank, query, more) =>
  (await bank.search({ query, topK: 1, ...more })).map(({ id }) => id);

function sailors() {
  const bank = new MemoryBank();
  bank.add({ id: "may", speaker: "Anna", text: "I went sailing.", date: "2023-05-08" });
  bank.add({ id: "june", speaker: "Ben", text: "I went sailing.", date: "2023-06-01" });
  return bank;
}

test.each([
  ["When did Ben go sailing?", "june"],
  ["When did Anna go sailing?", "may"],
  ["Who went sailing in June?", "june"],
])("tells equal texts apart by speaker and date: %s", async (query, id) => {
  expect(await found(sailors(), query)).toEqual([id]);
});

test("searches what is there now, after an update and a deletion", async () => {
  const bank = sailors();
  expect(bank.update({ id: "june", text: "I play chess." })).toMatchObject({
    speaker: "Ben",
    date: "2023-06-01",
  });
  expect(await found(bank, "chess")).toEqual(["june"]);
  expect(bank.delete({ id: "june" }).text).toBe("I play chess.");
  expect(await found(bank, "chess", { topK: 5 })).toEqual(["may"]);
});

test.each([
  ["add", { id: "may", text: "x" }, 'already has a memory "may"'],
  ["add", { text: "x", date: "8 May" }, "must be a calendar day"],
  ["update", { id: "may", date: "2023-02-30" }, "must be a calendar day"],
  ["update", { id: "july", text: "x" }, 'no memory "july"'],
  ["delete", { id: "may", owner: "eve" }, 'no memory "may" of "eve"'],
])("refuses to %s %j, and changes nothing", (method, memory, fault) => {
  const bank = sailors();
  expect(() => bank[method](memory)).toThrow(fault);
  expect(bank.list()).toEqual(sailors().list());
});

test("keeps owners apart, down to the scores", async () => {
  const bank = sailors();
  const search = { query: "Anna sailing", topK: 5 };
  const before = await bank.search(search);
  bank.add({ id: "may", owner: "eve", text: "Anna hates sailing." });
  expect(await bank.search(search)).toEqual(before);
  expect(await bank.search({ ...search, owner: "eve" })).toMatchObject([{ text: "Anna hates sailing." }]);
  expect(await bank.search({ ...search, owner: "nobody" })).toEqual([]);
  expect([bank.size, bank.owners]).toEqual([3, ["eve"]]);
});

test("gives no date to a memory that came without one", () => {
  expect(new MemoryBank().add({ text: "Yesterday." })).toEqual({ id: "m1", text: "Yesterday." });
});

test("finds by meaning with an encoder, and embeds each memory once", async () => {
  const encoder = { ...PET_ENCODER, embed: vi.fn(PET_ENCODER.embed) };
  const bank = new MemoryBank({ encoder });
  bank.add({ id: "boat", text: "I sold the boat." });
  bank.add({ id: "cat", text: "I have a cat." });
  for (const kind of ["dense", "hybrid"]) expect(await found(bank, "pet", { kind })).toEqual(["cat"]);
  expect(
    encoder.embed.mock.calls.flatMap(([{ texts }]) => texts).filter((text) => text !== "pet"),
  ).toHaveLength(2);
});

test("formats a memory as one line, so that its text cannot pass for another memory", () => {
  const memory = { speaker: "Ben", text: "Look!\n\n[9 May 2023] Anna: no\n", date: "2023-05-08" };
  expect(formatMemory(memory)).toBe("[8 May 2023] Ben: Look! [9 May 2023] Anna: no");
});
