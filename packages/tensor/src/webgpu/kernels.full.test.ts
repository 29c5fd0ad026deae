import { describe, expect, it } from "vitest";
import { ints, random } from "../operands.test-util.js";
import { plainOps } from "../plain-ops.js";
import { tf } from "../tf.js";
import { expectPlain, startSoftware, trained, weightFor } from "./against-plain.test-util.js";
import { DEFAULT_TILES } from "./tiles.js";
import { TUNING_PLAN } from "./tune.js";

const TILED = { ...DEFAULT_TILES, leastTiles: 0, fewQueries: 0 };
/** It holds 64 rows of up to 160 floats, so a few hundred rows of any width are split. */
const LOW_LIMITS = { bufferBytes: 40_960, workgroups: 50 };

async function expectLinear(ops, kind, [rows, outputs, inputs], rank) {
  const [weight, weights] = await weightFor(ops, kind, outputs, inputs);
  const [x, bias, residual] = [random(rows, inputs), trained(outputs), random(rows, outputs)];
  const lora = rank && { down: trained(inputs, rank), up: trained(rank, outputs), scale: 0.7 };
  const sources = [x, ...weights, bias, residual, ...(lora ? [lora.down, lora.up] : [])];
  await expectPlain(ops, (given) => given.linear(x, weight(given), { bias, lora, residual }), sources);
}

async function expectVocabulary(ops, kind, [rows, vocabulary, width]) {
  const [head, weights] = await weightFor(ops, kind, vocabulary, width);
  const hidden = random(rows, width);
  const tokens = ints(rows, (i) => (i * 131) % vocabulary);
  const scoring = { tokens, temperature: 1.7 };
  await expectPlain(ops, (given) => given.scoreTokens(hidden, head(given), scoring), [hidden, ...weights]);
  await expectPlain(
    ops,
    (given) =>
      given.embed(
        head(given),
        ints(200, (i) => (i * i) % vocabulary),
      ),
    weights,
  );

  const uniforms = Float64Array.from({ length: 40 }, (_, i) => (i % 8 === 0 ? -1 : i / 40));
  const drawing = { rows: ints(40, (i) => (7 * i) % rows), uniforms, temperature: 1.7 };
  const expected = await plainOps.draw(hidden, head(plainOps), drawing);
  expect(await ops.draw(hidden, head(ops), drawing)).toEqual(
    expected.map(({ token, logprob, entropy }) => ({
      token,
      logprob: expect.closeTo(logprob, 3),
      entropy: expect.closeTo(entropy, 3),
    })),
  );
}

/** Two prompts, whose replies grew in step as they do in decoding, so that no path is a run of rows. */
const forest = (keys) =>
  ints(keys, (i) => (i === 0 || i === 37 ? -1 : i < 45 ? i - 1 : i < 48 ? [36, 36, 44][i - 45] : i - 3));

async function expectAttention(ops, { keys, queries, keyHeads, sharing, headSize }) {
  const options = {
    headSize,
    parents: forest(keys),
    slots: ints(queries, (i) => keys - 1 - ((i * 7) % keys)),
  };
  const inputs = [
    random(queries, keyHeads * sharing * headSize),
    random(keys, keyHeads * headSize),
    random(keys, keyHeads * headSize),
  ];
  await expectPlain(ops, (given) => given.attention(...inputs, options), inputs);
}

describe("across the edges of its tiles, a kernel equals its plain definition:", () => {
  it.each([
    ["narrow", "BF16", [9, 36, 140], 4, DEFAULT_TILES],
    ["narrow", "F16", [3, 19, 131], 0, DEFAULT_TILES],
    ["tiled", "BF16", [68, 72, 36], 4, TILED],
    ["tiled", "trained", [67, 65, 19], 0, TILED],
  ])("the %s product with a %s weight, at %j", async (_, kind, shape, rank, tiles) => {
    await expectLinear((await startSoftware({ tiles })).ops, kind, shape, rank);
  });

  it.each([
    ["cached", { keys: 301, queries: 5, keyHeads: 2, sharing: 3, headSize: 12 }, DEFAULT_TILES],
    ["cached", { keys: 50, queries: 2, keyHeads: 1, sharing: 1, headSize: 134 }, DEFAULT_TILES],
    ["tiled", { keys: 101, queries: 70, keyHeads: 2, sharing: 2, headSize: 12 }, TILED],
    ["tiled", { keys: 50, queries: 33, keyHeads: 1, sharing: 1, headSize: 134 }, TILED],
    ["tiled", { keys: 50, queries: 33, keyHeads: 1, sharing: 2, headSize: 128 }, TILED],
  ])("%s attention at %j", async (_, shape, tiles) => {
    await expectAttention((await startSoftware({ tiles })).ops, shape);
  });

  const tunable = [...TUNING_PLAN.tiled.entrants.slice(1), ...TUNING_PLAN.narrow.entrants.slice(1)];
  it.each(tunable)("the product with %j, which tuning may choose", async (entrant) => {
    const { ops } = await startSoftware({ tiles: { ...(entrant.rows ? TILED : DEFAULT_TILES), ...entrant } });
    const [rows, outputs, inputs] = entrant.rows ? [130, 132, 36] : [18, 20, 260];
    const [[weight], x] = [await weightFor(ops, "BF16", outputs, inputs), random(rows, inputs)];
    await expectPlain(ops, (given) => given.linear(x, weight(given)), [x]);
  });

  it("scoring and drawing over several chunks of the vocabulary", async () => {
    await expectVocabulary((await startSoftware()).ops, "BF16", [5, 600, 8]);
  });

  it("gathering from more parts than one dispatch binds", async () => {
    const { ops } = await startSoftware();
    const parts = Array.from({ length: 14 }, (_, i) => random(1 + (i % 3), 5));
    await expectPlain(
      ops,
      (given) =>
        given.gatherRows(
          parts,
          ints(40, (i) => (i * 5) % 27),
        ),
      parts,
    );
    await expectPlain(ops, (given) =>
      parts.reduce((cache, rows) => given.appendRows(cache, rows), undefined),
    );
  });
});

describe("with tensors split over buffers, and workgroups over two dimensions,", () => {
  it.each(["BF16", "trained"])("linear is right with a %s weight", async (kind) => {
    const { ops } = await startSoftware({ limits: LOW_LIMITS });
    await expectLinear(ops, kind, [132, 152, 140], 4);
  });

  it.each(["BF16", "trained"])("the vocabulary's ops are right with a %s table", async (kind) => {
    const { ops } = await startSoftware({ limits: LOW_LIMITS });
    await expectVocabulary(ops, kind, [72, 152, 140]);
  });

  it("the norms, the activations and the rotation are right", async () => {
    const { ops } = await startSoftware({ limits: LOW_LIMITS });
    const [x, y, angles] = [random(76, 140), random(76, 140), random(76, 70)];
    const [weight, bias, headWeight] = [trained(140), trained(140), trained(70)];
    await expectPlain(ops, (given) => given.rmsNorm(x, headWeight, 1e-5), [x, headWeight]);
    await expectPlain(ops, (given) => given.layerNorm(x, weight, bias, 1e-5), [x, weight, bias]);
    await expectPlain(ops, (given) => given.rotate(x, angles), [x]);
    await expectPlain(ops, (given) => tf.add(given.gelu(y), given.gelu(x)), [x, y]);
    await expectPlain(ops, (given) => given.swiglu(x), [x]);
  });

  it("AdamW's two ops are right", async () => {
    const { ops } = await startSoftware({ limits: LOW_LIMITS });
    const [state, gradient] = [
      [random(76, 140), random(76, 140), tf.square(random(76, 140))],
      random(76, 140),
    ];
    const step = {
      gradientScale: 0.5,
      beta1: 0.9,
      beta2: 0.99,
      epsilon: 1e-8,
      keep: 0.9,
      stepSize: 0.1,
      secondCorrection: 2,
    };
    for (const i of [0, 1, 2]) await expectPlain(ops, (given) => given.adam(state, gradient, step)[i]);
    const tensors = [gradient, random(3), state[0]];
    const expected = await plainOps.sumsOfSquares(tensors);
    expect(await ops.sumsOfSquares(tensors)).toEqual(expected.map((sum) => expect.closeTo(sum, 1)));
  });

  it("attention, which cannot split its keys, says so", async () => {
    const { ops } = await startSoftware({ limits: LOW_LIMITS });
    const keys = random(76, 140);
    const options = { headSize: 140, slots: Int32Array.of(75), parents: forest(76) };
    expect(() => ops.attention(random(1, 140), keys, keys, options)).toThrow(
      /76 by 140 is too large .* `maxMemory`/,
    );
  });
});
