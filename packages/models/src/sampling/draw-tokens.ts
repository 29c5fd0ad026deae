import { groupBy } from "@proj/core";
import { ops, type Tensor2D } from "@proj/tensor";
import { rulingOut } from "../tree/token-set.js";
import type { Linear } from "../weights/stage.js";
import { drawFromLogits, needsLogits, rank } from "./draw-from-logits.js";
import type { Job } from "./job.js";
import type { SampledToken } from "./sample-request.js";

/** Does something for each job, whose row of `hidden` is at its place in `rows`. */
type RowWork = (hidden: Tensor2D, head: Linear, jobs: Job[], rows: Int32Array) => Promise<void>;

function withLogits(use: (job: Job, logits: Float32Array) => void): RowWork {
  return async (hidden, { weight, lora }, jobs, rows) => {
    const tensor = ops().linear(hidden, weight, { lora });
    const [, width] = tensor.shape;
    const logits = await tensor.data<"float32">().finally(() => tensor.dispose());
    for (const [i, row] of rows.entries())
      use(jobs[i] as Job, logits.subarray(row * width, (row + 1) * width));
  };
}

/** A greedy job's log-probabilities are untempered. */
const temperatureOf = ({ temperature }: Job): number => temperature || 1;

const drawOnHost = withLogits((job, logits) => job.sampled.push(drawFromLogits(logits, job)));

const rankOnHost = withLogits(({ sampled, alternatives = 0 }, logits) => {
  const newest = sampled.at(-1) as SampledToken;
  newest.ranking = rank(logits, newest.token, alternatives);
});

const drawOnBackend: RowWork = async (hidden, { weight, lora }, jobs, rows) => {
  const flags = Array.from({ length: hidden.shape[0] }, (_, row) => jobs[rows.indexOf(row)]?.allowed);
  const offsets = rulingOut(flags, weight.shape[0]);
  const uniforms = Float64Array.from(jobs, ({ uniform }) => uniform);
  const drawn = await ops()
    .draw(hidden, weight, { rows, uniforms, temperature: temperatureOf(jobs[0] as Job), lora, offsets })
    .finally(() => offsets?.dispose());
  for (const [i, job] of jobs.entries()) job.sampled.push(drawn[i] as SampledToken);
};

const nextGiven = ({ given, sampled }: Job): number | undefined => given?.[sampled.length];

const scoreGiven: RowWork = async (hidden, { weight, lora }, jobs, rows) => {
  const tokens = new Int32Array(hidden.shape[0]);
  for (const [i, row] of rows.entries()) tokens[row] = nextGiven(jobs[i] as Job) as number;
  const scores = ops().scoreTokens(hidden, weight, {
    tokens,
    temperature: temperatureOf(jobs[0] as Job),
    lora,
  });
  const pairs = await scores.array().finally(() => scores.dispose());
  for (const [i, row] of rows.entries()) {
    const [logprob, entropy] = pairs[row] as [number, number];
    jobs[i]?.sampled.push({ token: tokens[row] as number, logprob, entropy });
  }
};

/** Jobs at one slot share a row of logits, unless a constraint makes it one job's own, or they score other tokens. */
const rowKey = (job: Job): unknown =>
  job.allowed ? job : job.given ? `${job.slot} ${nextGiven(job)}` : job.slot;

const workOf = (job: Job): RowWork =>
  job.given ? scoreGiven : needsLogits(job) ? drawOnHost : drawOnBackend;

/**
 * Gives each job its next token, from the row of `hidden` at which its slot stands in `slots`. How a job is drawn
 * follows from its own settings alone, so its neighbours in the batch cannot change its rounding.
 */
export async function drawTokens(
  hidden: Tensor2D,
  slots: Int32Array,
  head: Linear,
  jobs: Job[],
): Promise<void> {
  async function onRowsOf(group: Job[], work: RowWork): Promise<void> {
    const sharers = [...groupBy(group, rowKey).values()];
    const places = Int32Array.from(sharers, ([first]) => slots.indexOf((first as Job).slot));
    const rows = Int32Array.from(sharers.flatMap((own, row) => own.map(() => row)));
    const isWhole = places.length === slots.length && places.every((place, row) => place === row);
    const part = isWhole ? hidden : ops().gatherRows([hidden], places);
    try {
      await work(part, head, sharers.flat(), rows);
    } finally {
      if (!isWhole) part.dispose();
    }
  }

  const inOrder = jobs.toSorted((a, b) => a.slot - b.slot);
  for (const [work, alike] of groupBy(inOrder, workOf))
    for (const group of groupBy(alike, temperatureOf).values()) await onRowsOf(group, work);
  const ranked = inOrder.filter(({ alternatives }) => alternatives !== undefined);
  if (ranked.length > 0) await onRowsOf(ranked, rankOnHost);
}
