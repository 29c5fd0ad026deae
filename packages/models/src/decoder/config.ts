import { InputError } from "@proj/core";
import { z } from "zod";
import { familyOf, faultyConfig } from "../config-json.js";
import type { Architecture } from "./architecture.js";
import { gemma3 } from "./architectures/gemma3.js";
import { granite } from "./architectures/granite.js";
import { graniteHybrid } from "./architectures/granite-hybrid.js";
import { lfm2 } from "./architectures/lfm2.js";
import { llama } from "./architectures/llama.js";
import { qwen2 } from "./architectures/qwen2.js";
import { qwen3 } from "./architectures/qwen3.js";
import { smollm3 } from "./architectures/smollm3.js";
import type { DecoderConfig } from "./design.js";
import { refuse, Unsupported } from "./refuse.js";

const ARCHITECTURES: Architecture[] = [llama, smollm3, qwen2, qwen3, gemma3, lfm2, granite, graniteHybrid];

/** Reads a checkpoint's `config.json`, and refuses by name whatever this decoder would get wrong. */
export function parseConfig(json: unknown, model: string): DecoderConfig {
  try {
    const family = familyOf(json);
    const found = ARCHITECTURES.find(({ modelType }) => modelType === family);
    return (found ?? refuse(`has the architecture "${family}"`)).read(json);
  } catch (error) {
    if (error instanceof z.ZodError) throw faultyConfig(error, model);
    if (!(error instanceof Unsupported)) throw error;
    const families = ARCHITECTURES.map(({ name, modelType }) => `${name} (${modelType})`).join(", ");
    throw new InputError(
      `${model} ${error.message}, which is not supported. Use one of these families: ${families}.`,
    );
  }
}
