import { join } from "node:path";
import { expect, it } from "vitest";
import { readRows, tempFolder } from "#test-support";
import { JOB, smallPolicy } from "../small-policy.test-util.js";
import { train } from "../train.js";
import { logsEpisodes } from "./episode-log.js";

it("logs each episode's question, and counts no token of a masked one as trained", async () => {
  const out = tempFolder();
  const tasks = [{ id: 7, prompt: "one", question: "Which?", answer: 1, secret: "not logged" }];
  await train({ ...JOB, policy: await smallPolicy(), tasks, out, steps: 1, maskTruncated: true });
  const [row] = readRows(join(out, "episodes.jsonl"));
  expect(row).toMatchObject({ stopReason: "length", trainedTokens: 0 });
  expect(row.task).toEqual({ id: "7", question: "Which?", answers: ["1"] });
  expect(row.tokens).toBeGreaterThan(JOB.maxTokens);
});

it("grows by 2 MB when a run doubles in length, and still reaches its end", () => {
  const [short, long] = [1000, 1_024_000].map((steps) => {
    let bytes = 0;
    for (let step = 1; step <= steps; step++) if (logsEpisodes(step, bytes, { steps })) bytes += 250e3;
    return bytes;
  });
  expect(short).toBeLessThan(21e6);
  expect(long - short).toBeLessThanOrEqual(10 * 2e6);
});

it("thins a large log alike in a resumed run, unless all episodes are asked for", async () => {
  const info = "x".repeat(1.4e6);
  const environment = () => ({ start: () => "one", step: () => ({ done: true, info }) });
  const job = { ...JOB, policy: await smallPolicy(), environment, groupSize: 2, groupsPerStep: 1 };
  const out = tempFolder();
  await train({ ...job, out, steps: 3 });
  await train({ ...job, out, steps: 7, resume: true });
  await train({ ...job, out, steps: 9, resume: true, allEpisodes: true });
  const path = join(out, "episodes.jsonl");
  expect([...new Set(readRows(path).map(({ step }) => step))]).toEqual([1, 2, 3, 4, 7, 8, 9]);
});
