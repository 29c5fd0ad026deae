/** A short run on the built-in apps alone. These are the defaults for the tiny model, and for a user's own tools. */
export const PLAIN = {
  generatedApps: 0,
  repairShare: 0,
  warmStart: 600,
  steps: 30,
  temperature: 0.7,
  evalEvery: 15,
} as const;

/** Teaches the agent to read docs. These are the defaults for a real model in the simulated world. */
export const GENERATED = {
  generatedApps: 2000,
  repairShare: 0.25,
  warmStart: 4000,
  // Twice as many steps did no better on validation.
  steps: 60,
  temperature: 1,
  evalEvery: 30,
} as const;
