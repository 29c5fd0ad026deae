import { tf } from "@proj/tensor";
import { onTestFinished } from "vitest";
import { fixture } from "#test-support";
import { loadPolicy } from "./load-policy.js";

/** One of the small checkpoints, disposed of when the test ends. */
export async function fixturePolicy(name = "llama3", options = {}) {
  const policy = await loadPolicy({ model: fixture("models", name), ...options });
  onTestFinished(() => policy.dispose());
  return policy;
}

/** Moves the trained weights, so that a new adapter is no longer zero. */
export function nudge(policy, seed = 1) {
  for (const [i, weight] of [...policy.trained.values()].entries()) {
    tf.tidy(() => weight.assign(tf.add(weight, tf.randomNormal(weight.shape, 0, 0.02, "float32", seed + i))));
  }
  return policy;
}

/** The smallest budget under which a small checkpoint's plan passes `enough`. */
export async function budgetFor(enough, options = {}) {
  let [low, high] = [0, 2e9];
  while (high - low > 100) {
    const maxMemory = Math.floor((low + high) / 2);
    const policy = await loadPolicy({ model: fixture("models/llama3"), ...options, maxMemory }).catch(
      () => undefined,
    );
    if (policy && enough(policy.memory)) high = maxMemory;
    else low = maxMemory;
    policy?.dispose();
  }
  return high;
}
