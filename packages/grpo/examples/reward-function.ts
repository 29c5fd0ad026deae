// Prompts and a reward function: teaches a model to answer in few words.
import { train } from "@proj/grpo";
import { loadPolicy } from "@proj/models";

const [model = "HuggingFaceTB/SmolLM2-135M-Instruct", out = "runs/brief"] = process.argv.slice(2);
const topics = ["rain", "bread", "music", "trains", "sleep", "the moon", "chess", "bees"];

const { validations, saved } = await train({
  policy: await loadPolicy({ model }),
  tasks: topics.map((topic) => `Tell me about ${topic}.`),
  validationTasks: ["Tell me about rivers.", "Tell me about glass."],
  rewards: { brevity: ({ completion }) => -Math.abs(completion.length - 40) / 100 },
  maxTokens: 24,
  learningRate: 5e-4,
  steps: 20,
  out,
});
console.log(JSON.stringify({ validations, saved }));
