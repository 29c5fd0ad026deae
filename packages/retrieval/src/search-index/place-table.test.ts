import fc from "fast-check";
import { expect, test } from "vitest";
import { PlaceTable } from "./place-table.js";

test("finds every place filed under a hash, through collisions and growth", () => {
  const hash = fc.oneof(fc.constantFrom(0, 15, 16, 2 ** 31, 2 ** 32 - 1), fc.nat(2 ** 32 - 1));
  fc.assert(
    fc.property(fc.array(hash, { size: "medium" }), hash, (hashes, other) => {
      const table = new PlaceTable();
      for (const [place, filed] of hashes.entries()) table.add(filed, place);
      for (const sought of [other, ...hashes]) {
        const places = hashes.flatMap((filed, place) => (filed === sought ? [place] : []));
        expect(table.find(sought).sort((a, b) => a - b)).toEqual(places);
      }
    }),
    { seed: 1 },
  );
});
