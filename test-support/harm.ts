import fc from "fast-check";

/** Bytes that keep JSON readable are the likeliest to be misread. */
const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('0123456789-e"')));

/** Ways for a stored file to be damaged: `apply` gives its bytes cut short, or with one changed or left out. */
export const harm = fc
  .record({ how: fc.constantFrom("cut", "change", "change", "omit"), at: fc.noBias(fc.nat()), byte })
  .map((chosen) => ({
    ...chosen,
    apply(bytes) {
      const at = chosen.at % bytes.length;
      const middle = chosen.how === "change" ? [chosen.byte] : [];
      const end = chosen.how === "cut" ? bytes.length : at + 1;
      return Buffer.concat([bytes.subarray(0, at), Buffer.from(middle), bytes.subarray(end)]);
    },
  }));

/** What a promise gives, or "refused" where it rejects as bad input. Any other failure is thrown on. */
export const orRefused = (promise) =>
  promise.catch((error) => (error.name === "InputError" ? "refused" : Promise.reject(error)));
