import type { LowRank, Ops, Weight } from "./ops.js";
import { type Tensor, type Tensor2D, tf } from "./tf.js";

type Inputs = Record<string, Tensor | undefined>;

/**
 * Runs `forward`, unless its result is `known`. While a gradient is being recorded, `backward` goes
 * on the tape: it gets the inputs back by name, and returns a gradient for each one that was given.
 * Activations must be read from what it gets back; weights outlive the tape, and need not be.
 */
export function differentiable<I extends Inputs>(op: {
  inputs: () => I;
  known?: Tensor2D;
  forward: () => Tensor2D;
  backward: (dOut: Tensor2D, saved: I) => { [name in keyof I]?: Tensor };
}): Tensor2D {
  const run = (): Tensor2D => (op.known ? tf.clone(op.known) : op.forward());
  if (!tf.engine().isTapeOn()) return run();

  const inputs = op.inputs();
  const names = Object.keys(inputs).filter((name) => inputs[name]);
  const tensors = names.map((name) => inputs[name] as Tensor);
  return tf.customGrad((...args) => {
    (args.at(-1) as (tensors: Tensor[]) => void)(tensors);
    return {
      value: run(),
      gradFunc: (dOut: Tensor2D, saved: Tensor[]) => {
        const gradients = op.backward(
          dOut,
          Object.fromEntries(names.map((name, i) => [name, saved[i]])) as I,
        );
        return names.map((name) => gradients[name] as Tensor);
      },
    };
  })(...tensors);
}

/** The part of TensorFlow.js's engine that records an op. `customGrad` calls it, but allows only one result. */
interface Tape {
  addTapeNode(
    name: string,
    inputs: Inputs,
    outputs: Tensor[],
    gradient: (dOuts: never) => object,
    saved: Tensor[],
  ): void;
}

/** `differentiable` for a linear op with several results. `forward` must use no op of TensorFlow.js. */
export function differentiableParts<Parts extends Tensor2D[]>(
  x: Tensor2D,
  op: { forward: () => Parts; backward: (dParts: Parts) => Tensor2D },
): Parts {
  const parts = op.forward();
  const gradient = (dParts: Parts) => ({ x: () => op.backward(dParts) });
  if (tf.engine().isTapeOn())
    (tf.engine() as unknown as Tape).addTapeNode("Parts", { x }, [...parts], gradient, []);
  return parts;
}

/** The op `multiply`, given a backend's kernel for it. Its gradients are products too. */
export function differentiableMultiply(kernel: Ops["multiply"]): Ops["multiply"] {
  return (a, b, addend) =>
    differentiable({
      inputs: () => ({ a, b: typeof b === "number" ? undefined : b, addend }),
      forward: () => kernel(a, b, addend),
      backward: (dOut, saved) => ({
        a: kernel(dOut, saved.b ?? b),
        b: saved.b && kernel(dOut, saved.a),
        addend: addend && tf.clone(dOut),
      }),
    });
}

/** The tensor if it is being trained. Norms' weights and biases get a gradient only then. */
export function ifTrained<T extends Tensor>(tensor: T | undefined): T | undefined {
  return tensor instanceof tf.Variable ? tensor : undefined;
}

/** The tensors of a projection that can have a gradient. A frozen weight is not among them. */
export type Projected = { x: Tensor2D; weight?: Tensor2D; down?: Tensor2D; up?: Tensor2D };

export function projected(x: Tensor2D, weight: Weight, lora?: LowRank): Projected {
  return { x, weight: "frozen" in weight ? undefined : weight, down: lora?.down, up: lora?.up };
}
