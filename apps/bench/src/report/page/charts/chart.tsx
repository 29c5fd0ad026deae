import { BarChart, CustomChart, LineChart } from "echarts/charts";
import { GridComponent, MarkLineComponent, TooltipComponent } from "echarts/components";
import { type ECharts, type EChartsCoreOption, init, use } from "echarts/core";
import { SVGRenderer } from "echarts/renderers";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

use([BarChart, CustomChart, LineChart, GridComponent, MarkLineComponent, TooltipComponent, SVGRenderer]);

/** The page's own colours, which follow its light or dark scheme. */
export const INK = "var(--ink)";
const [QUIET, RULE] = ["var(--quiet)", "var(--rule)"];
const axis = {
  axisLine: { lineStyle: { color: RULE } },
  axisTick: { show: false },
  axisLabel: { color: QUIET, fontSize: 11, lineHeight: 13, hideOverlap: true },
  nameTextStyle: { color: QUIET, fontSize: 11 },
  splitLine: { lineStyle: { color: RULE } },
};
const THEME = {
  animation: false,
  textStyle: { fontFamily: "system-ui, Segoe UI, Helvetica, Arial, sans-serif" },
  valueAxis: axis,
  categoryAxis: axis,
  grid: { left: 4, right: 12, top: 12, bottom: 4 },
  // The library's own tooltip escapes names. A formatter that returned HTML would not.
  tooltip: {
    confine: true,
    // The text wraps, since a long name would push the values off a narrow screen.
    extraCssText: "max-width: calc(100% - 8px); white-space: normal; overflow-wrap: anywhere",
    backgroundColor: "var(--card)",
    borderColor: RULE,
    textStyle: { color: INK, fontSize: 12 },
  },
};

/** `onPick` gets the place on the horizontal axis that was clicked. */
export function Chart(props: {
  label: string;
  option: EChartsCoreOption;
  height?: number;
  onPick?: (x: number) => void;
}): VNode {
  const { label, option, height = 190, onPick } = props;
  const box = useRef<HTMLDivElement>(null);
  const chart = useRef<ECharts | undefined>(undefined);
  useLayoutEffect(() => {
    const made = init(box.current, THEME, { renderer: "svg" });
    chart.current = made;
    const observer = new ResizeObserver(([entry]) => {
      const { clientWidth, clientHeight } = (entry as ResizeObserverEntry).target;
      if (clientWidth !== made.getWidth() || clientHeight !== made.getHeight()) made.resize();
    });
    observer.observe(made.getDom());
    return () => {
      observer.disconnect();
      made.dispose();
    };
  }, []);
  useLayoutEffect(() => {
    const made = chart.current as ECharts;
    const pick = ({ offsetX, offsetY }: { offsetX: number; offsetY: number }): void => {
      if (made.containPixel("grid", [offsetX, offsetY]))
        onPick?.(made.convertFromPixel({ xAxisIndex: 0 }, offsetX));
    };
    const surface = made.getZr();
    surface.on("click", pick);
    return () => surface.off("click", pick);
  }, [onPick]);
  useLayoutEffect(() => chart.current?.setOption(option, { notMerge: true }), [option]);
  return <div ref={box} class="chart" role="img" aria-label={label} style={{ height: `${height}px` }} />;
}
