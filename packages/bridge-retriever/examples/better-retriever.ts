// Teaches a retriever from questions with answers and a frozen model. Put your own data in place of the sample's.
import { bridge, TrainableRetriever } from "@proj/bridge-retriever";
import { train } from "@proj/grpo";
import { loadEncoder, loadPolicy } from "@proj/models";
import { buildIndex } from "@proj/retrieval";
import { sampleTowns } from "@proj/sapo";

const [
  models = "HuggingFaceTB/SmolLM2-135M-Instruct,sentence-transformers/all-MiniLM-L6-v2",
  out = "runs/retriever",
] = process.argv.slice(2);
const [reader, embedder] = models.split(",") as [string, string];
const { passages, train: tasks, validation: validationTasks } = sampleTowns();

const policy = await loadPolicy({ model: reader, train: "nothing" });
const encoder = await loadEncoder({ model: embedder, train: "queries" });
const index = await buildIndex({ passages, encoder });
const retriever = new TrainableRetriever({ encoder, index: await index.vectors({ encoder }) });
const coLearner = bridge({ retriever, policy, arm: "retriever-only" });
const { validations, product } = await train({ policy, coLearner, tasks, validationTasks, steps: 2, out });
console.log(JSON.stringify({ validations, product }));
