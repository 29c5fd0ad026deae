// Trains a search agent with SAPO. Put your own passages and questions in place of the sample's.
import { demonstration, grpoObjective, train } from "@proj/grpo";
import { loadPolicy, randomStream } from "@proj/models";
import { Bm25 } from "@proj/retrieval";
import { driftMonitor, sampleTowns, sapoTerm, searchAgent } from "@proj/sapo";

const [model = "HuggingFaceTB/SmolLM2-135M-Instruct", out = "runs/towns"] = process.argv.slice(2);

const { passages, train: tasks, validation } = sampleTowns();
const agent = searchAgent({ retriever: new Bm25({ passages }), topK: 1, maxSearches: 1 });
const policy = await loadPolicy({ model });
const { tokenizer } = policy;

// An untrained small model never writes a tag, so it first imitates the episodes that a script can solve.
const context = { tokenizer, random: randomStream(0) };
const lessons = await Promise.all(tasks.slice(0, 200).map((task) => agent.teach(task, context)));

const { validations, saved } = await train({
  policy,
  tasks,
  validationTasks: validation.slice(0, 20),
  environment: agent.environment,
  demonstrations: lessons.flatMap((lesson) => (lesson ? demonstration({ tokenizer, ...lesson }) : [])),
  objective: [grpoObjective(), sapoTerm(), driftMonitor()],
  updatesPerStep: 4,
  maxTokens: 24,
  steps: 3,
  out,
});
console.log(JSON.stringify({ validations, saved }));
