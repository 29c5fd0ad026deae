import { randomStream } from "@proj/core";
import { tf } from "@proj/tensor";
import { readAll } from "#test-support";

/** Gives each token a weight of its own, so that a gradient sent to the wrong token shows. */
function lossOver(sequences, first = 0) {
  return ({ logprobs, entropies, start, end }) => {
    const weights = sequences
      .slice(start, end)
      .flatMap(({ mask }, s) =>
        mask.flatMap((scored, t) => (scored ? Math.sin(7 * (first + start + s) + t) : [])),
      );
    return { loss: tf.sum(tf.mul(tf.add(logprobs, tf.mul(entropies, 0.3)), weights)) };
  };
}

export async function gradientOf(policy, sequences, first = 0) {
  const { loss, gradients } = await policy.gradient({
    sequences,
    temperature: 0.8,
    loss: lossOver(sequences, first),
  });
  const values = [loss, ...(await readAll(gradients))];
  tf.dispose([...gradients.values()]);
  return values;
}

/** Two groups of two-turn episodes, which share the start of their prompts. */
export async function play(policy) {
  const sampler = policy.sampler({ temperature: 0.8, forTraining: true });
  const episodes = Array.from({ length: 8 }, async (_, i) => {
    const random = randomStream(i % 7);
    const episode = { tokens: [], mask: [], logprobs: [] };
    for (const given of [Array.from({ length: 30 }, (_, t) => (t < 10 ? t : t + (i >> 2))), [50, 51, 52]]) {
      const { tokens, logprobs } = await sampler.sample({
        context: [...episode.tokens, ...given],
        maxTokens: 4,
        ignoreEnd: true,
        random,
      });
      episode.tokens.push(...given, ...tokens);
      episode.mask.push(...given.map(() => 0), ...tokens.map(() => 1));
      episode.logprobs.push(...logprobs);
    }
    return episode;
  });
  return Promise.all(episodes).finally(() => sampler.close());
}

/** Checkpoints, and what is trained in each. */
export const TRAINED = [
  ["llama3", {}],
  ["qwen2", { train: "all" }],
  ["qwen3", { train: "all" }],
  ["llama3", { lora: { targets: ["v_proj", "lm_head"], topLayers: 1 } }],
  ["qwen2", { lora: { targets: ["lm_head"] } }],
  ["granite4", {}],
  ["gemma3", { train: "all" }],
  ["lfm2", { train: "all" }],
];
