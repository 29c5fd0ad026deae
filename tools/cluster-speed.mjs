// Times training steps here and with one-thread workers on this machine, and counts what passes through Redis.
//   node tools/cluster-speed.mjs [--workers 0,1,2] [--steps 9] [-- flags of train memory-qa]
// No workers means a local run. It starts a redis-server of its own.
// The machine should be idle, with a core for each worker.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const CLI = fileURLToPath(new URL("../apps/bench/dist/cli.js", import.meta.url));
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    workers: { type: "string", default: "0,1,2" },
    steps: { type: "string", default: "9" },
    port: { type: "string", default: "6399" },
  },
});
const url = `redis://127.0.0.1:${values.port}`;
const JOB = [
  "--steps",
  values.steps,
  "--groups-per-step",
  "8",
  "--eval-every",
  "0",
  "--checkpoint-every",
  "1000",
];

async function started(command, args, stream, sign) {
  const child = spawn(command, args);
  for await (const line of createInterface(child[stream]))
    if (line.includes(sign)) return child[stream].resume() && child;
  throw new Error(`${command} ended before it was ready.`);
}

function redisCounters() {
  const info = execFileSync("redis-cli", ["-p", values.port, "info"], { encoding: "utf8" });
  const read = (name) => Number(new RegExp(`^${name}:(.*)`, "m").exec(info)[1]);
  return {
    megabytesIn: read("total_net_input_bytes") / 1e6,
    megabytesOut: read("total_net_output_bytes") / 1e6,
    redisSeconds: read("used_cpu_sys") + read("used_cpu_user"),
    peakMegabytes: read("used_memory_peak") / 1e6,
  };
}

/** From Linux's count, in ticks of a hundredth of a second. */
function processorSeconds({ pid }) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  return (Number(user) + Number(system)) / 100;
}

/** The first two steps wait for the workers to load, and the last ends with a save, so those between them count. */
async function measure(count) {
  const out = mkdtempSync(join(tmpdir(), "cluster-speed-"));
  const redis = await started(
    "redis-server",
    ["--port", values.port, "--bind", "127.0.0.1", "--save", ""],
    "stdout",
    "Ready",
  );
  const bench = (...args) => [CLI, ...args, "--threads", "1", ...(count > 0 ? ["--cluster", url] : [])];
  const workers = await Promise.all(
    Array.from({ length: count }, () => started(process.execPath, bench("worker"), "stderr", "waiting")),
  );
  const trainer = spawn(
    process.execPath,
    bench("train", "memory-qa", "--preset", "plain", ...JOB, "--out", out, ...positionals),
    {
      stdio: ["ignore", "ignore", "inherit"],
    },
  );
  const ended = once(trainer, "exit");
  const rows = () =>
    readFileSync(join(out, "metrics.jsonl"), { encoding: "utf8", flag: "a+" }).split("\n").slice(0, -1);
  async function countersAfter(step) {
    while (!existsSync(join(out, "config.json")) || rows().length < step) {
      if (trainer.exitCode !== null) throw new Error("The trainer ended early.");
      await setTimeout(50);
    }
    const workerSeconds = workers.reduce((sum, worker) => sum + processorSeconds(worker), 0);
    return { ...redisCounters(), trainerSeconds: processorSeconds(trainer), workerSeconds };
  }
  try {
    const counted = Number(values.steps) - 3;
    const [first, last] = [await countersAfter(2), await countersAfter(2 + counted)];
    await ended;
    const steps = rows().map((row) => JSON.parse(row));
    const mean = (name) => steps.slice(2, -1).reduce((sum, step) => sum + step[name], 0) / counted;
    return {
      workers: count,
      seconds: mean("seconds"),
      sampleSeconds: mean("sampleSeconds"),
      noSignalShare: mean("noSignalShare"),
      ...Object.fromEntries(Object.keys(last).map((name) => [name, (last[name] - first[name]) / counted])),
      peakMegabytes: last.peakMegabytes,
      rewards: steps.map(({ reward }) => reward),
      gradNorms: steps.map(({ gradNorm }) => gradNorm),
    };
  } finally {
    for (const child of [trainer, ...workers, redis].filter(({ exitCode }) => exitCode === null)) {
      child.kill();
      await once(child, "exit");
    }
    rmSync(out, { recursive: true });
  }
}

const runs = [];
for (const count of values.workers.split(",").map(Number)) runs.push(await measure(count));
const [first] = runs;
/** At each step, the relative difference from the first run. */
const gaps = (run, name) =>
  run[name].map((value, i) => Math.abs(value - first[name][i]) / (Math.abs(first[name][i]) || 1));
const summary = runs.map((run) => {
  const { rewards, gradNorms, ...figures } = run;
  return { ...figures, rewardGaps: gaps(run, "rewards"), gradNormGaps: gaps(run, "gradNorms") };
});
console.log(JSON.stringify({ processor: cpus()[0].model, perStep: summary }, null, 2));
