import { loadPolicy } from "@proj/models";
import { onTestFinished } from "vitest";
import { fixture } from "#test-support";

/** The small Llama checkpoint under PEFT's adapter, disposed of when the test ends. */
export async function smallPolicy(options = {}) {
  const policy = await loadPolicy({
    model: fixture("models/llama3"),
    adapter: fixture("models/llama3/adapter"),
    ...options,
  });
  onTestFinished(() => policy.dispose());
  return policy;
}

/** A short run whose groups nearly always have a signal. */
export const JOB = {
  tasks: ["one", "two", "three"],
  rewards: { letters: ({ completion }) => completion.replace(/[^a-z]/g, "").length },
  groupSize: 4,
  maxTokens: 5,
  learningRate: 3e-3,
  steps: 2,
  onProgress() {},
};
