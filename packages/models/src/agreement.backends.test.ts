import { readSafetensors, readValues, tf, useBackend } from "@proj/tensor";
import { beforeAll, describe, expect, it } from "vitest";
import { BACKENDS, FAMILIES, fixture, readJson, relativeError, tempFolder } from "#test-support";
import { fixturePolicy } from "./fixture-policy.test-util.js";
import { expectGolden } from "./golden.test-util.js";

/** SwiftShader takes seconds over a longer prompt. */
const SOFTWARE_TOKENS = 100;

describe.each(BACKENDS)("on $name", ({ name: backend, options }) => {
  beforeAll(() => useBackend(options));

  describe.each(FAMILIES)("%s", (name) => {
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

    it("has PyTorch's gradient for each of that adapter's matrices", async () => {
      const policy = await fixturePolicy(name, { adapter: fixture("models", name, "adapter") });
      const tokens = [...golden.adapterCases[0].promptIds, ...golden.adapterCases[0].tokenIds];
      const { gradients } = await policy.gradient({
        sequences: [{ tokens, mask: tokens.map((_, i) => Math.min(i, 1)) }],
        loss: ({ logprobs }) => ({ loss: tf.sum(logprobs) }),
      });
      const expected = await readSafetensors(fixture("models", name, "gradient.safetensors"));
      expect(gradients.size).toBe(expected.size);
      for (const [key, gradient] of gradients) {
        const theirs = `base_model.model.${key.replace("_down", "_A").replace(/_up$/, "_B")}.weight`;
        const own = await tf.transpose(gradient).data();
        expect(relativeError(own, await readValues(expected.get(theirs))), key).toBeLessThan(1e-3);
      }
    });

    it("gives PEFT's replies once that adapter is merged in", async () => {
      const [policy, model] = [
        await fixturePolicy(name, { adapter: fixture("models", name, "adapter") }),
        tempFolder(),
      ];
      await policy.save({ folder: model, merged: true });
      await expectGolden(await fixturePolicy("", { model }), adapterCases.slice(0, 1));
    });
  });
});
