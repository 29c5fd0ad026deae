// Makes the GGUF files that llama.cpp is compared with. llama-quantize must be on the PATH (llama.cpp in conda-forge).
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { basename } from "node:path";
import { inRepository, run } from "../measurements.mjs";

/** The model as bf16, f16, Q8_0 or Q4_0. The last two are llama.cpp's own choice of type for each matrix. */
export async function ggufOf(model, type, python) {
  const path = inRepository(`build/${basename(model)}-${type}.gguf`);
  if (existsSync(path)) return path;
  mkdirSync(inRepository("build"), { recursive: true });
  const partial = `${path}.partial`;
  if (type.startsWith("Q")) await run("llama-quantize", [await ggufOf(model, "f16", python), partial, type]);
  else
    await run(python, [
      inRepository("tools/llama-cpp/to_gguf.py"),
      "--model",
      model,
      "--type",
      type,
      "--out",
      partial,
    ]);
  renameSync(partial, path);
  return path;
}
