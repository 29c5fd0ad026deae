/**
 * Floating-point addition is not associative, so a sum follows one tree, whoever computes which part of it. The tree
 * over 5 terms is ((0 + 1) + 2) + (3 + 4). A worker that has terms 2 to 4 sends the branches [2, 3) and [3, 5).
 */
export type Range = readonly [start: number, end: number];

function halves([start, end]: Range): [Range, Range] {
  const middle = Math.ceil((start + end) / 2);
  return [
    [start, middle],
    [middle, end],
  ];
}

/** The largest branches of the tree over `range` whose terms all have one owner. */
export function branches(range: Range, ownerOf: (term: number) => unknown): Range[] {
  const [start, end] = range;
  for (let term = start + 1; term < end; term++)
    if (ownerOf(term) !== ownerOf(start)) return halves(range).flatMap((half) => branches(half, ownerOf));
  return [range];
}

/** Adds up the tree over `range`. `known` gives a branch's sum, and must give at least each single term. */
export async function pairwiseSum<T>(
  range: Range,
  known: (branch: Range) => Promise<T> | undefined,
  add: (left: T, right: T) => T,
): Promise<T> {
  const sum = known(range);
  if (sum) return sum;
  const [left, right] = halves(range);
  return add(await pairwiseSum(left, known, add), await pairwiseSum(right, known, add));
}

/** Cuts `count` things into at most `parts` runs, whose lengths differ by no more than one. */
export function evenRanges(count: number, parts: number): Range[] {
  const runs = Math.min(count, parts);
  const edge = (run: number): number => Math.floor((run * count) / runs);
  return Array.from({ length: runs }, (_, run) => [edge(run), edge(run + 1)]);
}
