import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { tempFolder } from "#test-support";
import { json } from "./cli.test-util.js";

// The tiny model is pretrained once for the file.
const cache = mkdtempSync(join(tmpdir(), "tiny-search-"));
afterAll(() => rmSync(cache, { recursive: true }));

it.each(["--branch-from 0", "--branch-from 2 --branch-ending borrowed --search-reward evidence"])(
  "RL with %s teaches the tiny model a second hop, on towns that it never trained on",
  async (method) => {
    const [out, env] = [tempFolder(), { XDG_CACHE_HOME: cache }];
    const settings = [
      "--all-weights",
      "--warm-start",
      0,
      "--steps",
      40,
      "--eval-every",
      0,
      "--updates-per-step",
      4,
    ];
    await json(
      [
        "train",
        "search",
        "--model",
        "tiny",
        ...settings,
        ...method.split(" "),
        "--group-size",
        5,
        "--groups-per-step",
        16,
        "--out",
        out,
      ],
      { env },
    );
    const { change, byType, before } = await json(["eval", "search", "--run", out, "--compare"], { env });
    expect(change.interval[0]).toBeGreaterThan(0);
    expect(byType["two-hop"].metrics.evidenceRecall).toBeGreaterThan(
      before.byType["two-hop"].metrics.evidenceRecall + 0.2,
    );
  },
);

it("the tiny encoder finds a town by its question", async () => {
  const env = { XDG_CACHE_HOME: tempFolder() };
  const { hits } = await json(
    ["retrieve", "--retriever", "dense", "--encoder", "tiny", "What does Arvik export?"],
    { env },
  );
  expect(hits.map(({ id }) => id)).toContain("Arvik");
});
