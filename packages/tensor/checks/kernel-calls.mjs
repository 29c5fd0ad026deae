// Valid calls of every kernel, on seeded ragged shapes. Each array is allocated apart and at its
// exact size, so that AddressSanitizer sees any access beyond one.

export function* kernelCalls(rounds) {
  let state = 1;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const upTo = (most) => 1 + Math.floor(random() * most);
  const array = (Type, length, value) =>
    new Type(new ArrayBuffer(length * Type.BYTES_PER_ELEMENT)).map((_, i) => value(i));
  const floats = (length) => array(Float32Array, length, () => 2 * random() - 1);
  const ids = (length, end) => array(Int32Array, length, () => upTo(end) - 1);
  const maybe = (value) => (random() < 0.5 ? value : undefined);

  for (let round = 0; round < rounds; round++) {
    const long = (turn) => (round % 9 === turn ? 800 : 0);
    const [rows, outputs, inputs] = [upTo(20) + long(2), upTo(110) + long(5), upTo(70) + long(8)];
    const bf16 = round % 4 < 3;
    const size = Math.ceil(outputs / 16) * 16 * (bf16 ? Math.ceil(inputs / 2) : inputs);
    const weight = [outputs, inputs, bf16, array(Uint32Array, size, () => 0)];
    const bits = new Uint32Array(floats(outputs * inputs).buffer);
    const stored = bf16 ? array(Uint16Array, bits.length, (i) => bits[i] >>> 16) : bits;
    yield ["packRows", ...weight, 0, outputs, new Uint8Array(stored.buffer)];
    yield ["unpackRows", ...weight, rows, ids(rows, outputs), floats(rows * inputs)];
    for (const rounded of [false, true]) {
      yield [
        "packedProduct",
        ...weight,
        false,
        rounded,
        rows,
        floats(rows * inputs),
        maybe(floats(outputs)),
        floats(rows * outputs),
      ];
      yield [
        "packedProduct",
        ...weight,
        true,
        rounded,
        rows,
        floats(rows * outputs),
        maybe(floats(rows * inputs)),
        floats(rows * inputs),
      ];
    }
    const operands = [floats(rows * inputs), random() < 0.5, floats(inputs * outputs), random() < 0.5];
    yield [
      "denseProduct",
      rows,
      outputs,
      inputs,
      0.5,
      ...operands,
      maybe(floats(outputs)),
      floats(rows * outputs),
    ];

    const [queries, keys, keyHeads, group, half] = [upTo(90), upTo(70), upTo(2), upTo(5), upTo(34)];
    const [perQuery, perKey] = [queries * group, keys].map(
      (count) => () => floats(count * keyHeads * 2 * half),
    );
    const tree = [ids(queries, keys), array(Int32Array, keys, (i) => Math.max(-1, i - upTo(3)))];
    const attention = [
      queries,
      keys,
      keyHeads * group,
      keyHeads,
      2 * half,
      ...tree,
      perQuery(),
      perKey(),
      perKey(),
    ];
    yield ["attend", ...attention, perQuery()];
    yield ["attendBackward", ...attention, perQuery(), perQuery(), perKey(), perKey()];
    yield ["rotate", keys, keyHeads, half, 1, perKey(), floats(keys * 2 * half), perKey()];

    const matrices = (count) => Array.from({ length: count }, () => floats(rows * outputs));
    const norm = [rows, outputs, 0.1, round % 2 === 0, ...matrices(1), floats(outputs)];
    yield ["normalize", ...norm, maybe(floats(outputs)), ...matrices(1)];
    yield ["normalizeBackward", ...norm, ...matrices(2), maybe(...matrices(1))];
    yield ["swiglu", ...matrices(3)];
    yield ["swigluBackward", ...matrices(5)];
    yield ["gelu", ...matrices(1), maybe(...matrices(1)), ...matrices(1)];
    yield ["add", ...matrices(3)];
    yield [
      "copyRows",
      outputs,
      rows,
      ...matrices(1),
      ids(rows, rows),
      ...matrices(1),
      array(Int32Array, rows, (i) => rows - 1 - i),
    ];
    yield ["sumOfSquares", ...matrices(1)];
    yield [
      "adam",
      1,
      0.9,
      0.99,
      0.1,
      0.99,
      0.1,
      2,
      ...matrices(3),
      matrices(1)[0].map(Math.abs),
      ...matrices(3),
    ];

    const softmax = [rows, outputs, 3, ...matrices(1), floats(2 * rows)];
    yield ["summarize", ...softmax];
    yield ["draw", ...softmax, 3, ids(3, rows), Float64Array.of(-1, random(), 2), ids(3, 1)];
    yield ["softmaxBackward", ...softmax, ids(rows, outputs), floats(2 * rows)];
  }
}

/** Each call with one argument spoilt. The addon must throw or cope, and never touch memory that is not its own. */
export function* spoiltCalls(rounds) {
  for (const [name, ...args] of kernelCalls(rounds)) {
    for (const [i, arg] of args.entries()) {
      const wrong = [
        undefined,
        "1",
        -1,
        0,
        1.5,
        Number.NaN,
        2 ** 28,
        2 ** 40,
        new Float32Array(1),
        new Uint8Array(3),
      ];
      if (typeof arg === "number") wrong.push(arg + 1, arg - 1);
      if (ArrayBuffer.isView(arg))
        wrong.push(
          arg.slice(1),
          arg.map(() => 1e9),
          arg.map(() => -2),
          arg.map(() => Number.NaN),
        );
      for (const value of wrong) yield [name, ...args.map((kept, j) => (j === i ? value : kept))];
    }
  }
}
