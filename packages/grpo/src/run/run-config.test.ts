import { expect, it } from "vitest";
import { breakingChanges } from "./run-config.js";

const config = (policy, device) => ({ policy, settings: {}, backend: { backend: "tensorflow", device } });

it("lets the budget change, and the precision only with the device", () => {
  const before = config({ precision: "bf16", maxMemory: 2 }, "gpu: A");
  const policy = { precision: "fp32", maxMemory: 1 };
  expect(breakingChanges(before, config(policy, "cpu: B"))).toEqual([]);
  expect(breakingChanges(before, config(policy, "gpu: A"))).toEqual([
    'precision was "bf16" and is now "fp32"',
  ]);
});
