import type { LineSeriesOption } from "echarts/charts";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Columns } from "../../report-data.js";
import { brief } from "../format.js";
import type { ShownRun } from "../palette.js";
import { Chart } from "./chart.js";
import { type Point, smooth } from "./smooth.js";

const MOST_DOTS = 20;

export interface CurveProps {
  title: string | VNode;
  /** What the metric means. */
  note?: string;
  runs: ShownRun[];
  log?: "steps" | "validations" | "warmStart";
  metric: string;
  /** Points on each side of a moving mean. */
  reach?: number;
  /** Why there may be nothing to draw. */
  absent?: string;
}

function pointsOf(columns: Columns, metric: string): Point[] {
  return (columns[metric] ?? []).flatMap((value, i): Point[] =>
    value === null ? [] : [[columns.step?.[i] ?? i, value]],
  );
}

function seriesOf(
  runs: ShownRun[],
  { log = "steps", metric, reach = 0 }: Pick<CurveProps, "log" | "metric" | "reach">,
): LineSeriesOption[] {
  const lines = runs
    .map((run) => ({ ...run, points: pointsOf(run[log], metric) }))
    .filter(({ points }) => points.length > 0);
  return lines.flatMap(({ name, colour, points }): LineSeriesOption[] => {
    const line = {
      type: "line",
      name,
      color: colour,
      sampling: "lttb",
      symbol: "circle",
      symbolSize: 5,
      emphasis: { disabled: true },
    } as const;
    const mean = {
      ...line,
      data: smooth(points, reach),
      showSymbol: points.length <= MOST_DOTS,
      lineStyle: { width: 2 },
    };
    // Behind several lines, the raw values would be only noise.
    if (reach === 0 || lines.length > 1) return [mean];
    const faint = { showSymbol: false, lineStyle: { width: 1, opacity: 0.3 }, tooltip: { show: false } };
    return [{ ...line, data: points, ...faint }, mean];
  });
}

/** One metric by step, with a line for each run that has it. */
export function Curve({
  title,
  note,
  runs,
  log,
  metric,
  reach,
  absent = "No step has logged it.",
}: CurveProps): VNode {
  const option = useMemo(
    () => ({
      tooltip: { trigger: "axis", valueFormatter: brief, order: "valueDesc" },
      xAxis: {
        type: "value",
        min: 0,
        max: "dataMax",
        minInterval: 1,
        splitNumber: 4,
        splitLine: { show: false },
        axisLine: { onZero: false },
        axisPointer: { label: { formatter: ({ value }: { value: number }) => `Step ${value}` } },
      },
      yAxis: {
        type: "value",
        scale: true,
        // A share that reaches 1, or stays at 0, would get an axis up to 1.2.
        max: ({ min, max }: { min: number; max: number }) =>
          min >= 0 && (max === 1 || max === 0) ? 1 : null,
        splitNumber: 5,
        axisLine: { show: false },
        axisLabel: { formatter: (value: number) => String(Number(value.toPrecision(5))) },
      },
      series: seriesOf(runs, { log, metric, reach }),
    }),
    [runs, log, metric, reach],
  );
  return (
    <figure class="card">
      <figcaption>
        <h3>{title}</h3>
        <small>{note}</small>
      </figcaption>
      {option.series.length > 0 ? (
        <Chart label={`${typeof title === "string" ? title : metric} by step`} option={option} />
      ) : (
        <p class="absent">{absent}</p>
      )}
    </figure>
  );
}
