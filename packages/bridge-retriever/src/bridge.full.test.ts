import { readdirSync } from "node:fs";
import { join } from "node:path";
import { loadEncoder } from "@proj/models";
import { buildIndex } from "@proj/retrieval";
import { describe, expect, it, vi } from "vitest";
import { readRows, tempFolder } from "#test-support";
import { BERT, filesIn, kept, run, smallEncoder, smallPolicy } from "./setting.test-util.js";

describe("the arms", () => {
  it.each([
    [{ arm: "retriever-only" }, ["r", "r"]],
    [{ arm: "retriever-then-rl", switchAfter: 1 }, ["r", "p"]],
    [{ arm: "rl-then-retriever", switchAfter: 1 }, ["p", "r"]],
  ])("%j trains in the order %j, with no rollout for the retriever", async (options, order) => {
    const { moved, rows } = await run(options);
    expect(moved).toEqual(order);
    expect(rows.map(({ reward }) => reward === null)).toEqual(order.map((who) => who === "r"));
    expect(rows.every(({ gradNorm }) => gradNorm > 0)).toBe(true);
  });

  it("that share a first rollout differ only where they should", async () => {
    const after = async (options) => (await run({ ...options, trainer: { steps: 1 } })).weights;
    const plain = await after();
    const changes = async (options) => {
      const other = await after(options);
      return [..."rp"].filter((who) => other[who] !== plain[who]).join("");
    };
    const variations = [
      [{ arm: "advantage-only" }, "r"],
      [{ arm: "likelihood-only" }, "r"],
      [{ likelihoodForm: "replug" }, "r"],
      [{ pool: { negatives: 0 } }, "r"],
      [{ policyRollouts: "new" }, "p"],
      [{ arm: "two-state" }, "p"],
      [{ arm: "drop" }, "p"],
    ];
    for (const [options, who] of variations)
      expect(await changes(options), JSON.stringify(options)).toBe(who);
    expect(await after({ minMargin: 1e3 })).toEqual(await after({ arm: "advantage-only" }));
  });
});

describe("a run's folder", () => {
  const outcome = (out) => ({
    kept: ["retriever", "adapter", "checkpoints"]
      .map((name) => filesIn(join(out, name)))
      .map((files) => files.filter(([name]) => name !== "state.json")),
    rows: readRows(join(out, "metrics.jsonl")).map(({ seconds, sampleSeconds, ...row }) => row),
  });

  it.each([{ arm: "two-state", policyRollouts: "new" }, { arm: "retriever-only" }])(
    "resumes %j exactly, after an abort while a pool was read",
    async (options) => {
      const [straight, broken] = [tempFolder(), tempFolder()];
      await run({ ...options, trainer: { out: straight } });

      const [policy, stop] = [await smallPolicy(), new AbortController()];
      const score = policy.score.bind(policy);
      vi.spyOn(policy, "score").mockImplementation((call) => {
        if (readdirSync(broken).includes("metrics.jsonl")) stop.abort();
        return score(call);
      });
      const stopped = await run({ ...options, policy, trainer: { out: broken, signal: stop.signal } });
      expect(stopped).toMatchObject({ aborted: true, step: 1 });
      await run({ ...options, trainer: { out: broken, resume: true } });
      expect(outcome(broken)).toEqual(outcome(straight));

      const changed = run({ ...options, minMargin: 2, trainer: { out: broken, resume: true } });
      await expect(changed).rejects.toThrow("minMargin was 0 and is now 2");
    },
  );
});

describe("with a frozen reader that knows a helpful passage when it sees one", () => {
  const TOPICS = { ferry: "keeper", wind: "light", boats: "pres", phare: "cafe" };
  const passages = [...Object.values(TOPICS), "x", "y", "z", "w"].map((text) => ({ id: text, text }));
  const asked = (frames) =>
    frames.flatMap((frame) =>
      Object.entries(TOPICS).map(([cue, answer]) => ({
        question: frame.replace("_", cue),
        answers: [answer],
      })),
    );
  const tasks = asked(["_", "where is _", "the _ is", "_ ?"]);
  const heldOut = asked(["where the _", "is _ ?", "_ where"]);

  async function trained(validationTasks, steps) {
    const policy = await smallPolicy({ train: "nothing" });
    vi.spyOn(policy, "score").mockImplementation(async ({ sequences }) =>
      sequences.map(({ tokens, mask }) => {
        const [given, answer] = [0, 1].map((own) =>
          policy.tokenizer.decode(tokens.filter((_, i) => mask[i] === own)),
        );
        return [given.endsWith(answer) ? -1 : -10];
      }),
    );
    const trainer = { tasks, validationTasks, steps, groupsPerStep: 8, evalEvery: steps, out: tempFolder() };
    return run({
      arm: "retriever-only",
      passages,
      policy,
      pool: { poolSize: 8 },
      minMargin: 6,
      topK: 1,
      trainer,
    });
  }

  it("the retriever learns, for wordings that it has not seen, from answers alone", async () => {
    const { validations, saved, warnings } = await trained(heldOut, 40);
    // The reward is the top passage's log-likelihood: -1 for the helpful one, and otherwise -10.
    const [before, after] = validations.map(({ reward }) => (reward + 10) / 9);
    expect(before).toBeLessThan(0.3);
    expect(after).toBeGreaterThan(0.7);
    expect([saved, warnings]).toEqual([undefined, []]);
  });

  it("validation keeps the untrained retriever when training made it worse, and says so", async () => {
    const untrained = await smallEncoder();
    const dense = await (await buildIndex({ passages, encoder: untrained })).retriever({
      kind: "dense",
      encoder: untrained,
    });
    const contrary = await Promise.all(
      heldOut.map(async (task) => ({
        ...task,
        evidence: [(await dense.search({ query: task.question, topK: 1 })).hits[0].id],
      })),
    );
    const { best, product, warnings } = await trained(contrary, 10);
    expect(best).toEqual({ step: 0, reward: 1 });
    expect(warnings).toEqual([
      expect.stringMatching(/worse .* the retriever that is kept is the one from before/),
    ]);
    const loaded = kept(await loadEncoder({ model: BERT, queryAdapter: product }));
    expect(loaded.adapterFingerprint).toBe(untrained.adapterFingerprint);
  });
});
