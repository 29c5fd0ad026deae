/** A test double that knows one meaning. */
export const PET_ENCODER = {
  fingerprint: "pets",
  dimensions: 2,
  embed: async ({ texts }) => texts.map((text) => Float32Array.from(/cat|pet/.test(text) ? [1, 0] : [0, 1])),
};
