/**
 * Numbers a forest's keys in the order of a depth-first walk. A key's descendants then follow it without a gap: they have
 * the places from its own up to its end. Parents [-1, 0, 0, 1] give the places [0, 1, 3, 2] and the ends [4, 3, 4, 3].
 */
export function depthFirst(parents: Int32Array): { places: Uint32Array; ends: Uint32Array } {
  const sizes = new Uint32Array(parents.length).fill(1);
  for (let key = parents.length - 1; key >= 0; key--) {
    const parent = parents[key] as number;
    if (parent >= key || parent < -1) throw new RangeError(`Key ${key} cannot have the parent ${parent}.`);
    if (parent >= 0) (sizes[parent] as number) += sizes[key] as number;
  }
  const [places, ends] = [new Uint32Array(parents.length), new Uint32Array(parents.length)];
  let taken = 0;
  // Each end grows as the key's children take their places, and is right once all have.
  parents.forEach((parent, key) => {
    const place = parent < 0 ? taken : (ends[parent] as number);
    if (parent < 0) taken += sizes[key] as number;
    else ends[parent] = place + (sizes[key] as number);
    places[key] = place;
    ends[key] = place + 1;
  });
  return { places, ends };
}

/** How many ancestors each key has. */
export function depthsOf(parents: Int32Array): Uint32Array {
  const depths = new Uint32Array(parents.length);
  for (const [key, parent] of parents.entries())
    if (parent >= 0) depths[key] = (depths[parent] as number) + 1;
  return depths;
}
