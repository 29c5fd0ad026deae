import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Question } from "@proj/datasets";
import { demonstration, train } from "@proj/grpo";
import { answerAgent, sampleConversations } from "@proj/memory-qa";
import { loadPolicy } from "@proj/models";
import { withBlankModel } from "../blank-model.js";
import type { Context } from "../command.js";

/** Change the number with the recipe, so that no older model is taken from a cache. */
const NAME = "tiny-memory-qa-1";

const CONFIG = {
  architectures: ["LlamaForCausalLM"],
  model_type: "llama",
  hidden_size: 64,
  intermediate_size: 128,
  num_hidden_layers: 3,
  num_attention_heads: 4,
  max_position_embeddings: 2048,
  tie_word_embeddings: true,
};

/** The built-in sample has seed 0, so none of its conversations is among these. */
const PRETRAINING = { seed: 1, conversations: 400 };

/** Like a small chat model, it learns to say more than it is asked for, which leaves RL something to teach it. */
function mostlyWordy(question: Question, i: number): Question {
  return i % 3 === 0 ? question : { ...question, answer: `${question.answer} is what I recall` };
}

async function pretrain(folder: string, { terminal, signal }: Context): Promise<void> {
  const { conversations } = sampleConversations(PRETRAINING);
  const { teach } = answerAgent({ conversations });
  const lessons = await Promise.all(
    conversations.flatMap(({ questions }) => questions.map(mostlyWordy).map(teach)),
  );
  const texts = lessons.flatMap(({ prompt, turns }) => [
    ...(typeof prompt === "string"
      ? [prompt]
      : [...prompt.messages.map(({ content }) => content), prompt.prefill ?? ""]),
    ...turns.map(({ action }) => action),
  ]);
  await withBlankModel(CONFIG, new Set(texts.flatMap((text) => text.split("\n"))), async (model) => {
    const policy = await loadPolicy({ model, train: "all", randomWeights: true });
    try {
      await train({
        policy,
        // With a loss on the answers alone, a model this small never learns to copy from its prompt.
        demonstrations: lessons.map((lesson) => {
          const { tokens } = demonstration({ tokenizer: policy.tokenizer, ...lesson });
          return { tokens, mask: tokens.map((_, i) => Math.min(i, 1)) };
        }),
        steps: 0,
        warmStartBatchSize: 16,
        warmStartLearningRate: 4e-3,
        signal,
        onProgress(event) {
          if (event.type !== "warm-start") return;
          terminal.progress(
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

/** The folder of a very small model, which is trained from scratch on generated chats when it is first needed. */
export async function tinyModel(context: Context): Promise<string> {
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "proj-bench", NAME);
  if (existsSync(folder)) return folder;
  const partial = `${folder}.${process.pid}.partial`;
  try {
    await pretrain(partial, context);
    await rename(partial, folder);
  } catch (error) {
    // Another process may have finished the same model first.
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
  return folder;
}
