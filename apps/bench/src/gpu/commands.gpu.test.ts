import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { useBackend } from "@proj/tensor";
import { beforeAll, describe, expect, it } from "vitest";
import {
  BACKENDS,
  chats,
  fileWith,
  fixture,
  ROOT,
  readJson,
  readRows,
  SMALL_MODEL,
  tempFolder,
} from "#test-support";
import { benchmarkFlags, start } from "../end-to-end/cli.test-util.js";
import { createProgram } from "../program.js";
import { Terminal } from "../terminal/terminal.js";

const STEP = ["--steps", 1, "--group-size", 2, "--groups-per-step", 1, "--max-tokens", 2, "--eval-every", 0];
/** A random model earns equal rewards, so the entropy bonus is what makes it take a gradient. */
const LEARNING = ["--model", SMALL_MODEL, "--warm-start", 0, "--entropy-weight", 0.1, "--lora-rank", 4];
const RETRIEVER = ["--encoder", fixture("encoders/bert")];
const TOOLS = `import { toolWorld } from "${pathToFileURL(join(ROOT, "packages/skill-library/dist/index.js"))}";
export const tasks = [1, 2].map((n) => ({ id: "t" + n, scenario: "echo", instruction: "Say " + n }));
export const world = () => toolWorld({ tools: {}, check: () => false });`;
const PIPELINES = {
  "memory-qa": () => ["--preset", "plain", "--data", chats(1)],
  search: () => [...benchmarkFlags(), "--objective", "sapo"],
  bridge: () => [...benchmarkFlags(), ...RETRIEVER, "--search-mode", "rag", "--min-margin", 0],
  skills: () => ["--data", fileWith("tools.mjs", TOOLS)],
};

/** Runs a command in this process, whose kernels are compiled already. */
async function json(args) {
  const printed = [];
  const terminal = Object.assign(new Terminal(), { print: (text) => printed.push(text), show() {} });
  const words = [...args.map(String), "--json"];
  const program = await createProgram(words, terminal, new AbortController().signal);
  await program.parseAsync(words, { from: "user" });
  return JSON.parse(printed.join(""));
}

describe.each(BACKENDS)("on $name", ({ name: backend, options }) => {
  beforeAll(() => useBackend(options));

  it("gpu-check passes its kernels and three GRPO steps, and says that it timed a processor", async () => {
    const job = [
      "--shapes",
      "tiny",
      "--prompt-tokens",
      24,
      "--completion-tokens",
      2,
      "--group-size",
      2,
      "--steps",
      1,
    ];
    const report = await json(["gpu-check", "--backend", backend, "--device", "cpu", ...job]);
    expect(report).toMatchObject({
      passed: true,
      backend,
      isGpu: false,
      device: expect.stringMatching(/^cpu: /),
    });
    expect(report.training).toMatchObject([
      { name: "sampled tokens", error: 0 },
      { name: "losses", limit: 1e-3, passed: true },
      { name: "gradients", limit: 1e-3, passed: true },
    ]);
    const [{ secondsPerStep, rates }] = report.shapes;
    expect(rates.map(({ name }) => name)).toEqual(report.kernels.map(({ name }) => name));
    expect(Math.min(secondsPerStep, ...rates.map(({ rate }) => rate))).toBeGreaterThan(0);
  });

  it("gpu-check does not take the processor for a GPU", async () => {
    expect(await start(["gpu-check", "--backend", backend]).ended).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringMatching(
        /found no GPU. It needs an NVIDIA driver|found only .*Install the GPU's driver/,
      ),
    });
  });

  it.each(Object.keys(PIPELINES))("%s trains for a step, and records its real device", async (pipeline) => {
    const out = tempFolder();
    await json([
      "train",
      pipeline,
      ...PIPELINES[pipeline](),
      ...LEARNING,
      ...STEP,
      "--backend",
      backend,
      "--out",
      out,
    ]);
    const [{ gradNorm, retrieverGradNorm, refused }] = readRows(join(out, "metrics.jsonl"));
    expect([gradNorm > 0, refused]).toEqual([true, undefined]);
    expect(retrieverGradNorm > 0).toBe(pipeline === "bridge");
    expect(readJson(join(out, "config.json")).backend).toMatchObject({
      backend,
      device: expect.stringMatching(/^cpu: /),
    });
  });
});
