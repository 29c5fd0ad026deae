// The trainer, which keeps the optimiser and the run folder, and sends the rest of the work away.
import { clusterExecutor, connectCluster } from "@proj/cluster";
import { train } from "@proj/grpo";
import open from "./brevity.mjs";

const [model = "HuggingFaceTB/SmolLM2-135M-Instruct", out = "runs/brief", url = "redis://127.0.0.1:6379"] =
  process.argv.slice(2);

const cluster = await connectCluster({ url });
const setup = { model };
try {
  const result = await train({
    ...(await open({ setup })),
    tasks: ["Tell me about rain.", "Tell me about bread."],
    steps: 3,
    maxTokens: 16,
    out,
    executor: clusterExecutor({ cluster, setup }),
  });
  console.log(JSON.stringify(result));
} finally {
  await cluster.close();
}
