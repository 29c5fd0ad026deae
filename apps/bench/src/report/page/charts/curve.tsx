import type { LineSeriesOption } from "echarts/charts";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Columns } from "../../report-data.js";
import { brief } from "../format.js";
import type { ShownRun } from "../palette.js";
import { Chart, INK } from "./chart.js";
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
  absent: string;
  onPick?: (step: number) => void;
}

function pointsOf(columns: Columns, metric: string): Point[] {
  return (columns[metric] ?? []).flatMap((value, i): Point[] =>
    value === null ? [] : [[columns.step?.[i] ?? i, value]],
  );
}

function keptMark(step: number, isLabelled: boolean): LineSeriesOption["markLine"] {
  return {
    data: [{ xAxis: step }],
    symbol: "none",
    silent: true,
    lineStyle: { width: 1, type: "dashed" },
    label: { show: isLabelled, formatter: "kept", position: "end", distance: 1, color: INK, fontSize: 10 },
  };
}

function seriesOf(
  runs: ShownRun[],
  { log = "steps", metric, reach = 0 }: Pick<CurveProps, "log" | "metric" | "reach">,
): LineSeriesOption[] {
  const lines = runs
    .map((run) => ({ ...run, points: pointsOf(run[log], metric) }))
    .filter(({ points }) => points.length > 0);
  return lines.flatMap(({ name, colour, points, keptStep }): LineSeriesOption[] => {
    const line = {
      type: "line",
      color: colour,
      symbol: "circle",
      symbolSize: 5,
      emphasis: { disabled: true },
    } as const;
    const bold = {
      ...line,
      name: reach === 0 ? name : `${name}, smoothed`,
      data: smooth(points, reach),
      showSymbol: points.length <= MOST_DOTS,
      lineStyle: { width: 2 },
      markLine:
        keptStep === undefined || log === "warmStart" ? undefined : keptMark(keptStep, lines.length === 1),
    };
    if (reach === 0) return [bold];
    // Behind several lines, the raw values would be only noise, so they are left to the tooltip.
    const lineStyle = { width: 1, opacity: lines.length > 1 ? 0 : 0.3 };
    return [{ ...line, name: `${name}, at this step`, data: points, showSymbol: false, lineStyle }, bold];
  });
}

/** One metric by step, with a line for each run that has it. */
export function Curve({ title, note, runs, log, metric, reach, absent, onPick }: CurveProps): VNode {
  const option = useMemo(
    () => ({
      tooltip: { trigger: "axis", valueFormatter: brief },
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
        <Chart
          label={`${typeof title === "string" ? title : metric} by step`}
          option={option}
          onPick={onPick}
        />
      ) : (
        <p class="absent">{absent}</p>
      )}
    </figure>
  );
}
