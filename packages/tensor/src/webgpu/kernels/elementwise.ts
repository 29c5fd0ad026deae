import { type Kernel, variants } from "../kernel.js";

const floats = (names: string[]): Record<string, "f32"> =>
  Object.fromEntries(names.map((name) => [name, "f32"]));

/** No exponential here can overflow, since WGSL leaves the result of that open. */
const FUNCTIONS = `
  fn sigmoid(x: f32) -> f32 {
    let small = exp(-abs(x));
    return select(small, 1, x >= 0) / (1 + small);
  }

  // Abramowitz and Stegun's 7.1.26, within 1.5e-7.
  fn normalShareBelow(x: f32) -> f32 {
    let t = 1 / (1 + 0.3275911 * abs(x) * ${Math.SQRT1_2});
    let series = t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
    let tail = 0.5 * series * exp(-0.5 * x * x);
    return select(tail, 1 - tail, x >= 0);
  }`;

function elementwise(
  name: string,
  reads: string[],
  writes: string[],
  body: string,
  args: Kernel["args"] = {},
): Kernel {
  return {
    name,
    reads: floats(reads),
    writes: floats(writes),
    args,
    code: `${FUNCTIONS} fn run(i: u32) { ${body} }`,
  };
}

export const ADD = elementwise("add", ["a", "b"], ["out"], "out[i] = a[i] + b[i];");

export const multiply = variants(
  (hasB: boolean, hasAddend: boolean): Kernel =>
    elementwise(
      "multiply",
      ["a", ...(hasB ? ["b"] : []), ...(hasAddend ? ["addend"] : [])],
      ["out"],
      `out[i] = a[i] * ${hasB ? "b[i]" : "args.factor"}${hasAddend ? " + addend[i]" : ""};`,
      { factor: "f32" },
    ),
);

/** An item is a value of the result, whose rows have `width`. Those of `x` have twice as many. */
const GATE_AND_UP = `
  let at = i + i / args.width * args.width;
  let gate = x[at];
  let up = x[at + args.width];
  let bend = args.cubic * gate * gate;
  let open = sigmoid(gate * (args.slope + bend));`;
const GATE_ARGS = { width: "u32", slope: "f32", cubic: "f32" } as const;

export const GATE = elementwise(
  "gate",
  ["x"],
  ["out"],
  `${GATE_AND_UP} out[i] = gate * open * up;`,
  GATE_ARGS,
);

export const GATE_BACKWARD = elementwise(
  "gate backward",
  ["dOut", "x"],
  ["dx"],
  `${GATE_AND_UP}
  dx[at] = dOut[i] * up * open * (1 + gate * (1 - open) * (args.slope + 3 * bend));
  dx[at + args.width] = dOut[i] * gate * open;`,
  GATE_ARGS,
);

export const GELU = elementwise("gelu", ["x"], ["out"], "out[i] = x[i] * normalShareBelow(x[i]);");

export const GELU_BACKWARD = elementwise(
  "gelu backward",
  ["x", "dOut"],
  ["dx"],
  `let density = ${(2 * Math.PI) ** -0.5} * exp(-0.5 * x[i] * x[i]);
  dx[i] = dOut[i] * (normalShareBelow(x[i]) + x[i] * density);`,
);

/**
 * `firstRate` and `secondRate` are 1 - beta1 and 1 - beta2. The host computes them, because subtracting a 32-bit
 * float near 1 would lose digits.
 */
export const ADAM = elementwise(
  "adam",
  ["weight", "first", "second", "gradient"],
  ["nextWeight", "nextFirst", "nextSecond"],
  `let scaled = gradient[i] * args.gradientScale;
  let mean = first[i] + args.firstRate * (scaled - first[i]);
  let power = second[i] + args.secondRate * (scaled * scaled - second[i]);
  nextFirst[i] = mean;
  nextSecond[i] = power;
  nextWeight[i] = weight[i] * args.keep - mean * args.stepSize / (sqrt(power) * args.secondCorrection + args.epsilon);`,
  floats(["gradientScale", "firstRate", "secondRate", "epsilon", "keep", "stepSize", "secondCorrection"]),
);

/** A `sign` of -1 turns back, which is the gradient. */
export const ROTATE = elementwise(
  "rotate",
  ["x", "angles"],
  ["out"],
  `let half = args.headSize / 2;
  let angle = i / args.width * args.headSize + i % half;
  let sine = args.sign * angles[angle + half];
  if (i % args.headSize < half) { out[i] = x[i] * angles[angle] - x[i + half] * sine; }
  else { out[i] = x[i] * angles[angle] + x[i - half] * sine; }`,
  { width: "u32", headSize: "u32", sign: "f32" },
);

/** Backward, it joins the parts, and turns them back. An item is a value of `joined`. */
export const splitHeads = variants((backward: boolean): Kernel => {
  const parts = ["query", "key", "value"];
  const move = (part: string, width: string, first: string, turns: string): string => {
    const [own, whole] = [`${part}[row * ${width} + column - ${first}`, "joined[i"];
    const [from, to] = backward ? [own, whole] : [whole, own];
    return `if (${turns}) { ${to}] = ${from}] * cosine + ${from} + across] * sine; } else { ${to}] = ${from}]; }`;
  };
  return elementwise(
    backward ? "join heads" : "split heads",
    ["angles", ...(backward ? parts : ["joined"])],
    backward ? ["joined"] : parts,
    `let width = args.queries + 2 * args.keys;
    let row = i / width;
    let column = i % width;
    let half = args.headSize / 2;
    let isFirstHalf = column % args.headSize < half;
    let across = select(0 - half, half, isFirstHalf);
    let angle = args.turns * (row * args.headSize + column % half);
    let cosine = angles[angle];
    let sine = select(1f, -1f, isFirstHalf != ${backward}) * angles[angle + args.turns * half];
    if (column < args.queries) { ${move("query", "args.queries", "0", "args.turns != 0")} }
    else if (column < width - args.keys) { ${move("key", "args.keys", "args.queries", "args.turns != 0")} }
    else { ${move("value", "args.keys", "(width - args.keys)", "false")} }`,
    { queries: "u32", keys: "u32", headSize: "u32", turns: "u32" },
  );
});
