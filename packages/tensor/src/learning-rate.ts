export interface Schedule {
  learningRate: number;
  schedule: "constant" | "cosine";
  warmupSteps: number;
  steps: number;
}

/**
 * The rate for a step, counted from 1. It climbs in equal parts over the warm-up, then holds or
 * follows half a cosine. It is above 0 at the first step and at the last, so no step is wasted.
 */
export function learningRateAt(
  step: number,
  { learningRate, schedule, warmupSteps, steps }: Schedule,
): number {
  if (step <= warmupSteps) return (learningRate * step) / warmupSteps;
  if (schedule === "constant") return learningRate;
  return (learningRate * (1 + Math.cos((Math.PI * (step - 1 - warmupSteps)) / (steps - warmupSteps)))) / 2;
}
