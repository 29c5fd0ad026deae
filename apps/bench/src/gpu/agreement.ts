export interface Agreement {
  name: string;
  /** The largest difference from the reference, as a share of the reference's largest value. */
  error: number;
  limit: number;
  passed: boolean;
}

export type Values = ArrayLike<number>;

/** NaN if the lists differ in length, or if either holds a NaN. */
function relativeError(actual: Values | undefined, expected: Values): number {
  if (actual?.length !== expected.length) return Number.NaN;
  let [gap, scale] = [0, 0];
  for (let i = 0; i < expected.length; i++) {
    gap = Math.max(gap, Math.abs((actual[i] as number) - (expected[i] as number)));
    scale = Math.max(scale, Math.abs(expected[i] as number));
  }
  return gap === 0 ? 0 : gap / scale;
}

/** Holds each list against its reference, and judges by the worst. */
export function agreement(name: string, actual: Values[], expected: Values[], limit: number): Agreement {
  const error = Math.max(...expected.map((values, i) => relativeError(actual[i], values)));
  return { name, error, limit, passed: actual.length === expected.length && error <= limit };
}
