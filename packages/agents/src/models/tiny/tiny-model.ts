import { demonstration, type Observation, train } from "@proj/grpo";
import { loadPolicy } from "@proj/models";
import type { Context, Lesson } from "../../context/context.js";
import { withBlankModel } from "../blank-model.js";
import { cachedModel } from "./cached-model.js";

const CONFIG = {
  architectures: ["LlamaForCausalLM"],
  model_type: "llama",
  hidden_size: 64,
  intermediate_size: 128,
  num_hidden_layers: 3,
  num_attention_heads: 4,
  max_position_embeddings: 2048,
  tie_word_embeddings: true,
  // The usual 0.02 suits widths in the thousands. At this one it delays learning to copy several times over.
  initializer_range: 0.08,
};

function textsOf(shown: Observation): string[] {
  if (typeof shown === "string") return [shown];
  if ("prompt" in shown) return textsOf(shown.prompt);
  return [...shown.messages.map(({ content }) => content), shown.prefill ?? ""];
}

async function pretrain(folder: string, lessons: Lesson[], { progress, signal }: Context): Promise<void> {
  const texts = lessons.flatMap(({ prompt, turns }) => [
    ...textsOf(prompt),
    ...turns.flatMap(({ action, observation }) => [action, ...textsOf(observation ?? "")]),
  ]);
  await withBlankModel(CONFIG, new Set(texts.flatMap((text) => text.split("\n"))), async (model) => {
    const policy = await loadPolicy({ model, train: "all", randomWeights: true });
    try {
      await train({
        policy,
        // It learns its own tokens and every repeated one. From its own alone, a model this small never learns to copy,
        // and a word's first appearance cannot be foretold, so it would add only noise.
        demonstrations: lessons.flatMap((lesson) => {
          const { otherSequences = [], ...first } = demonstration({ tokenizer: policy.tokenizer, ...lesson });
          return [first, ...otherSequences].map(({ tokens, mask }) => ({
            tokens,
            mask: tokens.map((token, i) => Number(mask[i] === 1 || tokens.indexOf(token) < i)),
          }));
        }),
        steps: 0,
        warmStartBatchSize: 16,
        warmStartLearningRate: 3e-3,
        signal,
        onProgress(event) {
          if (event.type !== "warm-start") return;
          progress(
            "Pretraining the tiny model",
            event.metrics.step,
            event.steps,
            `loss ${event.metrics.loss.toFixed(3)}`,
          );
        },
      });
      signal.throwIfAborted();
      await policy.save({ folder });
    } finally {
      policy.dispose();
    }
  });
}

/** The folder of an agent's very small model, which is trained from scratch on generated data when it is first needed. */
export async function tinyModel(context: Context, agent = "memory-qa"): Promise<string> {
  const recipe = await context.tinyRecipeOf(agent);
  return cachedModel(context, `tiny-${agent}-${recipe.version}`, async (folder) =>
    pretrain(folder, await recipe.lessons(), context),
  );
}
