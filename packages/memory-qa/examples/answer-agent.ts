// Trains an agent to answer from chats. Put `await readChats(path, { questions })` in place of the sample.
import { splitChats } from "@proj/datasets";
import { train } from "@proj/grpo";
import { answerAgent, recallFrom, sampleConversations } from "@proj/memory-qa";
import { loadPolicy } from "@proj/models";

const [model = "HuggingFaceTB/SmolLM2-135M-Instruct", out = "runs/chats"] = process.argv.slice(2);

const dataset = sampleConversations();
const { train: tasks, validation } = splitChats(dataset);
const { environment } = answerAgent({ recall: recallFrom({ conversations: dataset.conversations }) });

const { validations, saved } = await train({
  policy: await loadPolicy({ model }),
  tasks,
  validationTasks: validation.slice(0, 10),
  environment,
  maxTokens: 16,
  steps: 3,
  out,
});
console.log(JSON.stringify({ validations, saved }));
