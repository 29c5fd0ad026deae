import type { CustomSeriesRenderItem } from "echarts";
import type { EChartsCoreOption } from "echarts/core";
import type { Scores } from "../../report-data.js";
import { ends, fixed, range } from "../format.js";
import { INK } from "./chart.js";

export interface Evaluation {
  name: string;
  colour: string;
  bars: Scores["metrics"][string];
}

const LAYOUT = { barGap: "12%", barCategoryGap: "30%", barMaxWidth: 36 };

/** Draws a datum of type, low and high over the bar of the evaluation at `place`. */
function whisker(place: number, count: number): CustomSeriesRenderItem {
  return (_, api) => {
    const { offsetCenter = 0, width = 0 } = api.barLayout({ ...LAYOUT, count })?.[place] ?? {};
    const [[centre = 0, low = 0] = [], [, high = 0] = []] = [1, 2].map((end) =>
      api.coord([api.value(0), api.value(end)]),
    );
    const [x, cap] = [centre + offsetCenter, Math.min(4, width / 4)];
    const points = [
      [x - cap, low],
      [x + cap, low],
      [x, low],
      [x, high],
      [x - cap, high],
      [x + cap, high],
    ];
    return {
      type: "polyline",
      shape: { points },
      style: { stroke: INK, fill: "none", lineWidth: 1, opacity: 0.75 },
    };
  };
}

/** A cluster of bars for each type of question, each bar with its interval. */
export function scoreBars(evaluations: Evaluation[]): EChartsCoreOption {
  const types = [...new Set(evaluations.flatMap(({ bars }) => bars.map(({ type }) => type)))];
  const series = evaluations.flatMap(({ name, colour, bars }, place) => {
    const ordered = types.map((type) => bars.find((bar) => bar.type === type));
    const valueFormatter = (_: unknown, i: number): string => {
      const bar = ordered[i];
      return bar ? `${fixed(bar.mean)} (${range(bar)})${bar.count ? `, n = ${bar.count}` : ""}` : "–";
    };
    return [
      {
        type: "bar",
        name,
        color: colour,
        ...LAYOUT,
        itemStyle: { borderRadius: [2, 2, 0, 0] },
        tooltip: { valueFormatter },
        data: ordered.map((bar) => bar?.mean ?? null),
      },
      {
        type: "custom",
        z: 3,
        silent: true,
        clip: true,
        tooltip: { show: false },
        encode: { x: 0, y: [1, 2] },
        renderItem: whisker(place, evaluations.length),
        data: ordered.flatMap((bar, i) => {
          const interval = bar && ends(bar);
          return interval ? [[i, ...interval]] : [];
        }),
      },
    ];
  });
  const means = evaluations.flatMap(({ bars }) => bars.map(({ mean }) => mean));
  const share = means.every((mean) => mean >= 0 && mean <= 1);
  return {
    tooltip: { trigger: "axis", axisPointer: { type: "shadow" } },
    xAxis: {
      type: "category",
      data: types,
      axisLabel: {
        interval: 0,
        hideOverlap: false,
        formatter: (type: string) => (type.length > 10 ? type.replaceAll("-", "-\n") : type),
      },
    },
    yAxis: {
      type: "value",
      splitNumber: 5,
      ...(share && { min: 0, max: ({ max }: { max: number }) => (max > 0.9 ? 1 : null) }),
    },
    series,
  };
}
