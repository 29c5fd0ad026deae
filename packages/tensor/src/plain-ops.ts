import {
  type Draw,
  type FrozenWeight,
  type Heads,
  headWidths,
  type LogitOptions,
  type Ops,
  type Weight,
} from "./ops.js";
import { readValues } from "./safetensors/stored-tensor.js";
import { type Tensor, type Tensor1D, type Tensor2D, tf } from "./tf.js";

interface PlainWeight extends FrozenWeight {
  matrix: Tensor2D;
}

function matrixOf(weight: Weight): Tensor2D {
  return "frozen" in weight ? (weight as PlainWeight).matrix : weight;
}

function indices(values: Int32Array): Tensor1D {
  return tf.tensor1d(values, "int32");
}

function scaleToUnitPower(rows: Tensor, epsilon: number): Tensor {
  return tf.mul(rows, tf.rsqrt(tf.add(tf.mean(tf.square(rows), 1, true), epsilon)));
}

/** 0 where a query may see a key, and a very low score elsewhere. */
function ancestorMask(slots: Int32Array, parents: Int32Array, window: number): Tensor2D {
  const mask = new Float32Array(slots.length * parents.length).fill(-1e30);
  slots.forEach((slot, query) => {
    for (let key = slot, seen = 0; key >= 0 && seen < window; key = parents[key] ?? -1, seen++)
      mask[query * parents.length + key] = 0;
  });
  return tf.tensor2d(mask, [slots.length, parents.length]);
}

function logSoftmax(hidden: Tensor2D, head: Weight, { temperature, lora, offsets }: LogitOptions): Tensor2D {
  return tf.logSoftmax(
    tf.div<Tensor2D>(plainOps.linear(hidden, head, { lora, residual: offsets }), temperature),
  );
}

function drawFrom(logprobs: Float32Array, uniform: number): Draw {
  let likeliest = 0;
  let passed = -1;
  let total = 0;
  let entropy = 0;
  logprobs.forEach((logprob, token) => {
    if (logprob > (logprobs[likeliest] as number)) likeliest = token;
    total += Math.exp(logprob);
    entropy -= Math.exp(logprob) * logprob;
    if (passed < 0 && uniform >= 0 && total > uniform) passed = token;
  });
  const token = passed < 0 ? likeliest : passed;
  return { token, logprob: logprobs[token] as number, entropy };
}

/** Each op in standard TensorFlow.js ops, which supply the gradients. It runs on every backend. */
export const plainOps: Ops = {
  async freeze(stored) {
    const shape = stored.shape as [number, number];
    const matrix = tf.tensor2d(await readValues(stored), shape);
    const weight: PlainWeight = { frozen: true, shape, matrix, dispose: () => matrix.dispose() };
    return weight;
  },

  embed: (table, tokens) => plainOps.gatherRows([matrixOf(table)], tokens),

  linear: (x, weight, { bias, lora, residual } = {}) =>
    tf.tidy(() => {
      let y: Tensor2D = tf.matMul(x, matrixOf(weight), false, true);
      if (bias) y = tf.add(y, bias);
      if (lora) y = tf.add(y, tf.matMul(tf.mul(tf.matMul(x, lora.down), lora.scale), lora.up));
      return residual ? tf.add<Tensor2D>(y, residual) : y;
    }),

  rmsNorm: (x, weight, epsilon) =>
    tf.tidy(() => {
      const normalized = scaleToUnitPower(tf.reshape(x, [-1, weight.size]), epsilon);
      return tf.reshape(tf.mul(normalized, weight), x.shape) as Tensor2D;
    }),

  layerNorm: (x, weight, bias, epsilon) =>
    tf.tidy(() => {
      const normalized = scaleToUnitPower(tf.sub(x, tf.mean(x, 1, true)), epsilon);
      return tf.add<Tensor2D>(tf.mul(normalized, weight), bias);
    }),

  rotate: (x, angles) =>
    tf.tidy(() => {
      const [rows, headSize] = angles.shape;
      const halves = (t: Tensor) => tf.split(tf.reshape(t, [rows, -1, headSize]), 2, 2) as [Tensor, Tensor];
      const [first, second] = halves(x);
      const [cos, sin] = halves(angles);
      const turned = [
        tf.sub(tf.mul(first, cos), tf.mul(second, sin)),
        tf.add(tf.mul(second, cos), tf.mul(first, sin)),
      ];
      return tf.reshape(tf.concat(turned, 2), x.shape) as Tensor2D;
    }),

  splitHeads: (x, { angles, ...layout }) =>
    tf.tidy(() => {
      const [query, key, value] = tf.split(x, headWidths(layout), 1) as Heads;
      const turn = (part: Tensor2D): Tensor2D => (angles ? plainOps.rotate(part, angles) : part);
      return [turn(query), turn(key), value] as Heads;
    }),

  attention: (query, key, value, { headSize, slots, parents, scale = headSize ** -0.5, window = Infinity }) =>
    tf.tidy(() => {
      const keyHeads = key.shape[1] / headSize;
      const byKeyHead = (t: Tensor2D): Tensor => {
        const byHead = tf.transpose(tf.reshape(t, [t.shape[0], -1, headSize]), [1, 0, 2]);
        return tf.reshape(byHead, [keyHeads, -1, headSize]);
      };
      const scores = tf.mul(tf.matMul(byKeyHead(query), byKeyHead(key), false, true), scale);
      const masked = tf.add(
        tf.reshape(scores, [-1, slots.length, parents.length]),
        ancestorMask(slots, parents, window),
      );
      const mixed = tf.matMul(tf.reshape(tf.softmax(masked), scores.shape), byKeyHead(value));
      const byQuery = tf.transpose(tf.reshape(mixed, [-1, slots.length, headSize]), [1, 0, 2]);
      return tf.reshape(byQuery, query.shape) as Tensor2D;
    }),

  swiglu: (x) =>
    tf.tidy(() => {
      const [gate, up] = tf.split(x, 2, 1) as [Tensor, Tensor];
      return tf.mul<Tensor2D>(tf.mul(gate, tf.sigmoid(gate)), up);
    }),

  geglu: (x) =>
    tf.tidy(() => {
      const [gate, up] = tf.split(x, 2, 1) as [Tensor, Tensor];
      const inner = tf.mul(
        tf.add(gate, tf.mul(tf.mul(gate, tf.square(gate)), 0.044715)),
        Math.sqrt(2 / Math.PI),
      );
      return tf.mul<Tensor2D>(tf.mul(tf.mul(gate, 0.5), tf.add(tf.tanh(inner), 1)), up);
    }),

  multiply: (a, b, addend) =>
    tf.tidy(() => (addend ? tf.add<Tensor2D>(tf.mul(a, b), addend) : tf.mul<Tensor2D>(a, b))),

  gelu: (x) => tf.tidy(() => tf.mul<Tensor2D>(tf.mul(x, 0.5), tf.add(tf.erf(tf.mul(x, Math.SQRT1_2)), 1))),

  scoreTokens: (hidden, head, { tokens, ...options }) =>
    tf.tidy(() => {
      const logprobs = logSoftmax(hidden, head, options);
      const chosen = tf.sum(tf.mul(logprobs, tf.oneHot(indices(tokens), head.shape[0], 1, 0, "float32")), 1);
      const entropy = tf.neg(tf.sum(tf.mul(tf.exp(logprobs), logprobs), 1));
      return tf.stack([chosen, entropy], 1) as Tensor2D;
    }),

  async draw(hidden, head, { rows, uniforms, ...options }) {
    const tensor = tf.tidy(() => logSoftmax(hidden, head, options));
    const logprobs = await tensor.data<"float32">().finally(() => tensor.dispose());
    const width = head.shape[0];
    return Array.from(rows, (row, i) =>
      drawFrom(logprobs.subarray(row * width, (row + 1) * width), uniforms[i] as number),
    );
  },

  gatherRows: (parts, rows) => tf.tidy(() => tf.gather(tf.concat([...parts]), indices(rows))),

  appendRows(cache, rows) {
    const joined = tf.concat(cache ? [cache, rows] : [rows]);
    cache?.dispose();
    return joined;
  },

  async sumsOfSquares(tensors) {
    const sums = tf.tidy(() => tf.stack(tensors.map((tensor) => tf.sum(tf.square(tensor)))));
    return Array.from(await sums.data().finally(() => sums.dispose()));
  },

  adam: ([weight, firstMoment, secondMoment], gradient, step) =>
    tf.tidy(() => {
      const scaled = tf.mul(gradient, step.gradientScale);
      const first = tf.add(tf.mul(firstMoment, step.beta1), tf.mul(scaled, 1 - step.beta1));
      const second = tf.add(tf.mul(secondMoment, step.beta2), tf.mul(tf.square(scaled), 1 - step.beta2));
      const deviation = tf.add(tf.mul(tf.sqrt(second), step.secondCorrection), step.epsilon);
      const change = tf.div(tf.mul(first, step.stepSize), deviation);
      return [tf.sub(tf.mul(weight, step.keep), change), first, second] as [Tensor, Tensor, Tensor];
    }),
};
