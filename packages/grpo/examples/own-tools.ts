// An agent with a tool of its own. The environment is all that needs writing.
import { demonstration, type Environment, train } from "@proj/grpo";
import { loadPolicy } from "@proj/models";

const [model = "HuggingFaceTB/SmolLM2-135M-Instruct", out = "runs/stock"] = process.argv.slice(2);

interface Task {
  item: string;
  count: number;
}

const stop = ["\n"];
const ask = ({ item }: Task): string => `How many ${item} are in stock? Write "look ITEM" or "say NUMBER".`;

function warehouse(task: Task): Environment {
  return {
    stop,
    start: () => ask(task),
    step({ text }) {
      const [verb, word] = text.trim().split(" ");
      if (verb !== "look") return { done: true, rewards: { correct: Number(word === String(task.count)) } };
      return { observation: `stock: ${word === task.item ? task.count : "unknown"}\n` };
    },
  };
}

const items = ["nails", "cups", "ropes", "lamps", "pens", "bolts", "maps", "keys", "jars", "hats"];
const [validationTasks, tasks] = [items.slice(0, 3), items.slice(3)].map((names) =>
  names.flatMap((item, i) => [3, 14, 58].map((base): Task => ({ item, count: base + 7 * i }))),
) as [Task[], Task[]];
const policy = await loadPolicy({ model });

const { validations, saved } = await train({
  policy,
  tasks,
  validationTasks,
  environment: warehouse,
  // A small model would never stumble on the tool, so it first imitates a few episodes.
  demonstrations: tasks.map((task) => {
    const look = { action: `look ${task.item}\n`, observation: `stock: ${task.count}\n` };
    return demonstration({
      tokenizer: policy.tokenizer,
      prompt: ask(task),
      turns: [look, { action: `say ${task.count}\n` }],
      stop,
    });
  }),
  warmStartEpochs: 3,
  maxTokens: 8,
  maxTurns: 3,
  steps: 10,
  out,
});
console.log(JSON.stringify({ validations, saved }));
