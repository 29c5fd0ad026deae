import { useBackend } from "@proj/tensor";
import { beforeAll, describe, it } from "vitest";
import { BACKENDS, fixture, readJson } from "#test-support";
import { fixturePolicy } from "./fixture-policy.test-util.js";
import { expectGolden } from "./golden.test-util.js";

/** SwiftShader takes seconds over a longer prompt. */
const SOFTWARE_TOKENS = 100;

describe.each(BACKENDS)("on $name", ({ name: backend, options }) => {
  beforeAll(() => useBackend(options));

  describe.each(["llama3", "qwen2", "qwen3"])("%s", (name) => {
    const golden = readJson(fixture("models", name, "golden.json"));
    const [cases, adapterCases] = [golden.cases, golden.adapterCases].map((all) =>
      all.filter(({ promptIds }) => !(backend === "webgpu" && promptIds.length > SOFTWARE_TOKENS)),
    );

    it("agrees with transformers", async () =>
      expectGolden(await fixturePolicy(name, { train: "nothing" }), cases));

    it("agrees with it with every weight trainable", async () =>
      expectGolden(await fixturePolicy(name, { train: "all" }), cases));

    it("agrees with PEFT under PEFT's adapter", async () => {
      await expectGolden(
        await fixturePolicy(name, { adapter: fixture("models", name, "adapter") }),
        adapterCases,
      );
    });
  });
});
