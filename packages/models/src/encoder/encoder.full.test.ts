import { rmSync } from "node:fs";
import { join } from "node:path";
import { useBackend } from "@proj/tensor";
import { describe, expect, it } from "vitest";
import { fixture, largestGap, NATIVE, readJson, tempFolder } from "#test-support";
import { fixtureEncoder } from "./fixture-encoder.test-util.js";

const { cases, vectors } = readJson(fixture("encoders", "real.json"));

describe.each(Object.entries(vectors))("%s", (model, expected) => {
  it.each(NATIVE)("agrees with sentence-transformers on $name", async ({ options }) => {
    await useBackend(options);
    const encoder = await fixtureEncoder({ model });
    for (const [i, { text, kind }] of cases.entries()) {
      const [vector] = await encoder.embed({ texts: [text], kind });
      expect(largestGap(vector, expected[i])).toBeLessThan(1e-5);
    }
  });

  it("is the same model in a folder with another name, no card and no prompts", async () => {
    const encoder = await fixtureEncoder({ model });
    const folder = tempFolder();
    await encoder.save({ folder });
    rmSync(join(folder, "config_sentence_transformers.json"));
    expect((await fixtureEncoder({ model: folder })).fingerprint).toBe(encoder.fingerprint);
  });
});
