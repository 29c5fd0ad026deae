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
    const [storage, bf16] = [round % 4, round % 4 === 1 || round % 8 > 5];
    const groups = Math.ceil(inputs / 64);
    const depth = [inputs, Math.ceil(inputs / 2), 17 * groups, 9 * groups][storage];
    const zeros = (length) => array(Uint32Array, length, () => 0);
    const weight = [outputs, inputs, storage, zeros(Math.ceil(outputs / 48) * 48 * depth)];
    const bits = new Uint32Array(floats(outputs * inputs).buffer);
    let stored = bf16 ? array(Uint16Array, bits.length, (i) => bits[i] >>> 16) : bits;
    if (storage > 1) {
      const words = zeros(outputs * depth);
      yield ["quantizeRows", storage, outputs, inputs, bf16, new Uint8Array(stored.buffer), words];
      stored = words;
    }
    yield ["packRows", ...weight, 0, outputs, new Uint8Array(stored.buffer)];
    yield ["unpackRows", ...weight, rows, ids(rows, outputs), floats(rows * inputs)];
    const rank = 2 * upTo(20);
    const bands = maybe(array(Int32Array, 4, (i) => [0, upTo(outputs), outputs - 1, outputs][i]));
    const [down, up] = [
      floats(inputs * rank),
      floats(rank * outputs).map((value, i) =>
        i % outputs === outputs - 1 && i >= (rank / 2) * outputs ? value : 0,
      ),
    ];
    for (const rounded of [false, true]) {
      const product = (from, to) => [
        ...weight,
        rounded,
        rows,
        floats(rows * from),
        maybe(floats(to)),
        floats(rows * to),
        rounded,
      ];
      const term = (...factors) => maybe([rank, ...factors]) ?? [0];
      yield ["packedProduct", ...product(inputs, outputs), ...term(0.5, down, up, bands)];
      yield ["packedProductBackward", ...product(outputs, inputs), ...term(floats(rows * rank), down)];
    }
    const gradients = [rows * outputs, rows * rank, inputs * rank, rank * outputs].map(floats);
    yield [
      "lowRankBackward",
      rows,
      inputs,
      outputs,
      rank,
      0.5,
      bands,
      floats(rows * inputs),
      down,
      up,
      ...gradients,
    ];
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
      upTo(keys),
      0.2,
      ...tree,
      perQuery(),
      perKey(),
      perKey(),
    ];
    yield ["attend", ...attention, perQuery()];
    yield ["attendBackward", ...attention, perQuery(), perQuery(), perKey(), perKey()];
    yield ["rotate", keys, keyHeads, half, 1, perKey(), floats(keys * 2 * half), perKey()];
    const parts = [group, 1, 1].map((count) => floats(keys * count * keyHeads * 2 * half));
    const joined = floats(keys * (group + 2) * keyHeads * 2 * half);
    yield [
      "splitHeads",
      keys,
      keyHeads * group,
      keyHeads,
      half,
      random() < 0.5,
      maybe(floats(keys * 2 * half)),
      joined,
      ...parts,
    ];

    const matrices = (count) => Array.from({ length: count }, () => floats(rows * outputs));
    const norm = [rows, outputs, 0.1, round % 2 === 0, ...matrices(1), floats(outputs)];
    yield ["normalize", ...norm, maybe(floats(outputs)), ...matrices(1)];
    yield ["normalizeBackward", ...norm, ...matrices(2), maybe(...matrices(1))];
    yield ["gate", rows, outputs, 1.5, 0.1, floats(2 * rows * outputs), ...matrices(1)];
    yield [
      "gateBackward",
      rows,
      outputs,
      1.5,
      0.1,
      floats(2 * rows * outputs),
      ...matrices(1),
      floats(2 * rows * outputs),
    ];
    yield ["gelu", ...matrices(1), maybe(...matrices(1)), ...matrices(1)];
    yield ["multiply", ...matrices(1), maybe(...matrices(1)), 3, maybe(...matrices(1)), ...matrices(1)];
    yield ["add", ...matrices(3)];
    for (const name of ["gatherRows", "scatterRows"])
      yield [name, outputs, matrices(2), rows, ids(rows, 2 * rows), ...matrices(1)];
    yield ["copy", floats(outputs), ...matrices(1), (rows - 1) * outputs];
    yield ["sumsOfSquares", matrices(2), new Float64Array(2)];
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
