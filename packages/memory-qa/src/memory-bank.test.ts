import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readChats, type Turn } from "@proj/datasets";
import { expect, onTestFinished, test, vi } from "vitest";
import { formatMemory, MemoryBank } from "./memory-bank.js";

const turns: Turn[] = [
  { id: "D1:1", speaker: "Ben", text: "Hi!", session: 1, date: "2023-05-08" },
  {
    id: "D1:2",
    speaker: "Anna",
    text: "Look!",
    caption: "a photo of a kite",
    session: 1,
    date: "2023-05-08",
  },
  { id: "D1:3", speaker: "Anna", text: "I went sailing.", session: 1, date: "2023-05-08" },
  { id: "D2:1", speaker: "Ben", text: "I went sailing.", session: 2, date: "2023-06-01" },
];

test("keeps every turn, however short, and an image's caption", async () => {
  const bank = MemoryBank.fromConversation({ turns });
  expect(bank.size).toBe(4);
  expect(await bank.search({ query: "kite", topK: 10 })).toHaveLength(4);
  expect(await bank.search({ query: "kite", topK: 1 })).toEqual([
    { id: "D1:2", speaker: "Anna", text: "Look! (image: a photo of a kite)", date: "2023-05-08" },
  ]);
});

test.each([
  ["When did Ben go sailing?", ["D2:1"]],
  ["When did Anna go sailing?", ["D1:3"]],
  ["Who went sailing in June?", ["D2:1"]],
])("tells equal texts apart by speaker and date: %s", async (query, ids) => {
  const found = await MemoryBank.fromConversation({ turns }).search({ query, topK: 1 });
  expect(found.map(({ id }) => id)).toEqual(ids);
});

test("finds a memory added later, and refuses a repeated id or an empty date", async () => {
  const bank = MemoryBank.fromConversation({ turns });
  const memory = { id: "note", speaker: "Ben", text: "My cat is Milo.", date: "2023-07-02" };
  bank.add(memory);
  const inputError = expect.objectContaining({ name: "InputError" });
  expect(() => bank.add({ ...memory, text: "My cat is Luna." })).toThrow(inputError);
  expect(() => bank.add({ ...memory, id: "other", date: "" })).toThrow(inputError);
  expect(bank.size).toBe(5);
  expect(await bank.search({ query: "cat", topK: 1 })).toEqual([memory]);
});

test("formats a memory as one line, so that its text cannot pass for another memory", () => {
  const memory = { id: "1", speaker: "Ben", text: "Look!\n\n[9 May 2023] Anna: no\n", date: "2023-05-08" };
  expect(formatMemory(memory)).toBe("[8 May 2023] Ben: Look! [9 May 2023] Anna: no");
});

test.each([
  ["Pacific/Kiritimati", -840, "2031-01-01T00:00:00Z", "12:01 am"],
  ["Pacific/Pago_Pago", 660, "1999-12-31T23:59:59Z", "11:59 pm"],
])("dates a memory by when it was said, not by today, in %s", async (zone, offset, now, hour) => {
  const folder = await mkdtemp(join(tmpdir(), "memory-bank-"));
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    vi.useRealTimers();
    await rm(folder, { recursive: true });
  });
  vi.stubEnv("TZ", zone);
  vi.setSystemTime(now);
  expect(new Date().getTimezoneOffset()).toBe(offset);

  const path = join(folder, "locomo.json");
  const conversation = {
    session_1_date_time: `${hour} on 8 May, 2023`,
    session_1: [{ speaker: "Anna", dia_id: "D1:1", text: "I went sailing yesterday." }],
  };
  await writeFile(path, JSON.stringify([{ sample_id: "a", conversation, qa: [] }]));
  const { conversations } = await readChats(path);
  const bank = MemoryBank.fromConversation({ turns: conversations.flatMap(({ turns }) => turns) });
  const found = await bank.search({ query: "sailing", topK: 1 });
  expect(found.map(formatMemory)).toEqual(["[8 May 2023] Anna: I went sailing yesterday."]);
});
