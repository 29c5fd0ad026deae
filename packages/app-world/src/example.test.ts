import { expect, it } from "vitest";
import { runExample } from "#test-support";

it("the example solves a scenario's three tasks", async () => {
  const episodes = await runExample("app-world", "play-scenario", "");
  expect(episodes.map(({ success }) => success)).toEqual([true, true, true]);
  expect(episodes[0].docs).toContain("send(phone, amount)");
});
