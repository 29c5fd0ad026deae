// A skill agent for three typed functions of your own.
import { demonstration, grpoObjective, train } from "@proj/grpo";
import { loadPolicy } from "@proj/models";
import { type SkillTask, type Solution, skillAgent, tool, toolWorld, type World } from "@proj/skill-library";
import { z } from "zod";

const [model = "HuggingFaceTB/SmolLM2-135M-Instruct", out = "runs/pantry"] = process.argv.slice(2);

interface Task extends SkillTask {
  item: string;
  wanted: number;
}

/** Each episode gets a pantry of its own. */
function pantry({ item, wanted }: Task): Promise<World> {
  const [stock, basket] = [new Map([[item, item.length]]), new Map<string, number>()];
  const named = { item: z.string() };
  return toolWorld({
    tools: {
      count: tool({
        description: "How many there are",
        parameters: named,
        run: (args) => stock.get(args.item) ?? 0,
      }),
      order: tool({
        description: "Fills the basket",
        parameters: { ...named, amount: z.int() },
        run: (args) => void basket.set(args.item, args.amount),
      }),
      pay: tool({
        description: "Buys the basket",
        parameters: {},
        run() {
          for (const [name, amount] of basket) stock.set(name, (stock.get(name) ?? 0) + amount);
          basket.clear();
        },
      }),
    },
    check: () => stock.get(item) === wanted && stock.size === 1,
  });
}

const tasksFor = (items: string[]): Task[] =>
  items.map((item, i) => {
    const wanted = 10 + 7 * i;
    return { id: item, scenario: "restock", instruction: `Bring the ${item} up to ${wanted}.`, item, wanted };
  });
const tasks = tasksFor(["eggs", "apples", "onions", "lemons", "pears", "buns"]);
const solution = ({ item, wanted }: Task): Solution => ({
  name: "restock",
  skill: "function restock(item, n) {\n  order(item, n - count(item));\n  pay();\n}",
  call: `done(restock("${item}", ${wanted}))`,
});

const agent = skillAgent({ world: pantry, maxTurns: 2 });
const policy = await loadPolicy({ model });
const taught = await Promise.all(
  [0, 2, 4].map((i) => agent.teach({ tasks: tasks.slice(i, i + 2), solution })),
);

const { saved } = await train({
  policy,
  ...agent.training({ tasks }),
  objective: grpoObjective({ normalizer: "grpo" }),
  demonstrations: taught.flat().map((lesson) => demonstration({ tokenizer: policy.tokenizer, ...lesson })),
  warmStartEpochs: 12,
  warmStartLearningRate: 1e-3,
  steps: 2,
  groupSize: 4,
  out,
});

const { scores, library } = await agent.evaluate({ policy, tasks: tasksFor(["figs", "carrots", "plums"]) });
await library.save({ path: `${out}/skills.json` });
console.log(JSON.stringify({ saved, scores, skills: library.list() }));
