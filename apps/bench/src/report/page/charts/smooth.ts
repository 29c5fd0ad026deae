export type Point = [step: number, value: number];

/** A centred moving mean of `2 * reach + 1` points, or of those that there are near an end. */
export function smooth(points: Point[], reach: number): Point[] {
  const totals = [0];
  for (const [i, [, value]] of points.entries()) totals.push((totals[i] as number) + value);
  return points.map(([step], i) => {
    const [from, to] = [Math.max(0, i - reach), Math.min(points.length, i + reach + 1)];
    return [step, ((totals[to] as number) - (totals[from] as number)) / (to - from)];
  });
}
