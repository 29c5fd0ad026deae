import { tf, type Variable } from "../tf.js";
import { readSafetensors } from "./read-safetensors.js";
import { readValues, storeTensor } from "./stored-tensor.js";
import { writeSafetensors } from "./write-safetensors.js";

export function saveVariables(path: string, variables: ReadonlyMap<string, Variable>): Promise<void> {
  return writeSafetensors(
    path,
    new Map(Array.from(variables, ([name, value]) => [name, storeTensor(value)])),
  );
}

/** Assigns a file's values to the variables. `refuse` is told what the file lacks, in words that follow its name. */
export async function loadVariables(
  path: string,
  variables: ReadonlyMap<string, Variable>,
  refuse: (fault: string) => never,
): Promise<void> {
  const stored = await readSafetensors(path);
  for (const [name, variable] of variables) {
    const saved = stored.get(name);
    if (saved?.shape.join() !== variable.shape.join()) refuse(`has no ${name} of shape [${variable.shape}]`);
    const values = await readValues(saved);
    tf.tidy(() => variable.assign(tf.tensor(values, variable.shape)));
  }
}
