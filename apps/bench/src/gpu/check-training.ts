import { type Executor, grpoObjective, train } from "@proj/grpo";
import { loadPolicy } from "@proj/models";
import { withShape } from "../perf/shapes.js";
import { type Agreement, agreement } from "./agreement.js";
import type { Devices } from "./devices.js";

const LIMIT = 1e-3;

/** Three GRPO steps. The second update of each, and the two added terms, keep the losses away from 0. */
const JOB = {
  tasks: ["time each step", "one group on new text", "full replies and random rewards"],
  steps: 3,
  groupsPerStep: 2,
  groupSize: 4,
  updatesPerStep: 2,
  maxTokens: 4,
  learningRate: 3e-3,
  objective: grpoObjective({ klWeight: 0.1, entropyWeight: 0.01 }),
};

interface TrainingTrace {
  tokens: number[];
  losses: number[];
  /** One list for each update. */
  gradients: number[][];
}

function recording(local: Executor, trace: TrainingTrace): Executor {
  return {
    ...local,
    async gradient(call) {
      const result = await local.gradient(call);
      const parts = await Promise.all(Array.from(result.gradients.values(), (gradient) => gradient.data()));
      trace.tokens.push(...call.episodes.flatMap(({ tokens }) => tokens));
      trace.losses.push(result.loss);
      trace.gradients.push(parts.flatMap((part) => Array.from(part)));
      return result;
    },
  };
}

async function traceTraining(signal: AbortSignal): Promise<TrainingTrace> {
  const trace: TrainingTrace = { tokens: [], losses: [], gradients: [] };
  const policy = await withShape("tiny", (model) => loadPolicy({ model, randomWeights: true }));
  try {
    await train({
      ...JOB,
      policy,
      rewards: { ids: ({ episode }) => Math.sin(episode.tokens.reduce((sum, token) => sum + token, 0)) },
      executor: (local) => recording(local, trace),
      signal,
    });
    signal.throwIfAborted();
    return trace;
  } finally {
    policy.dispose();
  }
}

/** Trains the same very small model on the device and on the processor. Each draws its own samples. */
export async function checkTraining(devices: Devices, signal: AbortSignal): Promise<Agreement[]> {
  const expected = await devices.onProcessor(() => traceTraining(signal));
  const actual = await traceTraining(signal);
  return [
    agreement("sampled tokens", [actual.tokens], [expected.tokens], 0),
    agreement("losses", [actual.losses], [expected.losses], LIMIT),
    agreement("gradients", actual.gradients, expected.gradients, LIMIT),
  ];
}
