import { table } from "../terminal/tables.js";
import type { Agreement } from "./agreement.js";
import type { TimedShape } from "./time-shape.js";

const figure = (value: number): string => String(Number(value.toPrecision(3)));
const gigabytes = (bytes?: number): string => (bytes === undefined ? "" : figure(bytes / 1e9));

export function agreementTable(subject: string, agreements: readonly Agreement[]): string {
  const rows = agreements.map(({ name, error, limit, passed }) => [
    name,
    error.toExponential(1),
    limit.toExponential(0),
    passed ? "ok" : "FAILED",
  ]);
  return table(rows, [subject, "error", "limit", ""]);
}

/** A column for each shape. */
export function timingTables(shapes: readonly TimedShape[]): string[] {
  const [first] = shapes;
  if (!first) return [];
  const names = shapes.map(({ shape, precision }) => `${shape}, ${precision}`);
  const row = (name: string, cell: (timed: TimedShape) => string) => [name, ...shapes.map(cell)];
  const steps = [
    row("step, seconds", (timed) => figure(timed.secondsPerStep)),
    row("  sampling", (timed) => figure(timed.sampleSeconds)),
    row("  update", (timed) => figure(timed.updateSeconds)),
    row("peak device memory, GB", (timed) => gigabytes(timed.peakDeviceBytes)),
    row("peak process memory, GB", (timed) => gigabytes(timed.peakMemoryBytes)),
    row(
      "kernels, against the processor's",
      ({ kernels }) =>
        kernels.flatMap(({ name, passed }) => (passed ? [] : `FAILED: ${name}`)).join("\n") || "ok",
    ),
  ];
  const rates = first.rates.map(({ name, unit }, i) =>
    row(`${name}, ${unit}`, (timed) => figure(timed.rates[i]?.rate as number)),
  );
  const job = `prompt ${first.promptTokens}, reply ${first.completionTokens}, group ${first.groupSize}`;
  return [table(steps, [job, ...names]), table(rates, ["kernel", ...names])];
}
