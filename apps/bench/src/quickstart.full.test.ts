import { expect, it } from "vitest";
import { tempFolder } from "#test-support";
import { json } from "./cli.test-util.js";

it("pretrains the tiny model with no network, and RL then does better on held-out conversations", async () => {
  const env = { XDG_CACHE_HOME: tempFolder(), HF_HUB_OFFLINE: "1", HF_HUB_CACHE: tempFolder() };
  const { before, after } = await json(
    ["quickstart", "--model", "tiny", "--steps", 200, "--learning-rate", 1e-3],
    { env },
  );
  expect(before.metrics.f1).toBeGreaterThan(0.5);
  expect(after.metrics.f1).toBeGreaterThan(before.metrics.f1);
});

it("downloads the real model, and does better after training than before", async () => {
  const { change } = await json(["quickstart"]);
  expect(change.interval[0]).toBeGreaterThan(0);
});
