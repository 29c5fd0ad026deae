/** For parts of so many rows, laid end to end: a function from a row of the whole to its part, and its row in that part. */
export function rowLocator(counts: readonly number[]): (row: number) => [part: number, row: number] {
  let total = 0;
  const starts = counts.map((count) => {
    total += count;
    return total - count;
  });
  return (row) => {
    if (!(row >= 0 && row < total)) throw new RangeError(`Row ${row} is outside the ${total} rows given.`);
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] as number) <= row) low = middle;
      else high = middle;
    }
    return [low, row - (starts[low] as number)];
  };
}
