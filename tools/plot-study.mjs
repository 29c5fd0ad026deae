// Draws a study's mean curves as one SVG: a row for each variation of the baseline arm, and a column for each curve.
//
//   node tools/plot-study.mjs study.json BASELINE OTHER… > curves.svg
import { readFileSync } from "node:fs";
import * as echarts from "echarts";

const [path, baseline, ...others] = process.argv.slice(2);
const { arms } = JSON.parse(readFileSync(path, "utf8"));
const rows = arms.filter(({ arm }) => arm === baseline);
const curves = Object.keys(rows[0].curves);
const [WIDTH, HEIGHT, TOP] = [300, 160, 30];

const panels = rows.flatMap((row, r) => {
  const shared = row.variation.split(",");
  const rivals = arms.filter(
    ({ arm, variation }) => others.includes(arm) && shared.every((set) => variation.split(",").includes(set)),
  );
  const lines = [row, ...rivals].map(({ arm, variation, curves }) => ({
    name: [arm, ...variation.split(",").filter((set) => !shared.includes(set))].join(", "),
    curves,
  }));
  return curves.map((curve, c) => ({
    curve,
    lines,
    text: shared.join(", "),
    x: c * WIDTH,
    y: TOP + r * HEIGHT,
  }));
});
const highest = (curve) => Math.max(...arms.flatMap(({ curves }) => curves[curve]));

const size = { width: curves.length * WIDTH, height: TOP + rows.length * HEIGHT };
const chart = echarts.init(null, null, { renderer: "svg", ssr: true, ...size });
chart.setOption({
  animation: false,
  backgroundColor: "white",
  color: ["#333333", "#0072b2", "#d55e00", "#009e73"],
  legend: { top: 4 },
  title: panels.map(({ curve, text, x, y }) => ({
    text: `${curve}\n${text}`,
    left: x + 40,
    top: y,
    textStyle: { fontSize: 11, fontWeight: "normal" },
  })),
  grid: panels.map(({ x, y }) => ({ left: x + 45, top: y + 42, width: WIDTH - 65, height: HEIGHT - 68 })),
  xAxis: panels.map((_, gridIndex) => ({ gridIndex, splitLine: { show: false } })),
  yAxis: panels.map(({ curve }, gridIndex) => ({
    gridIndex,
    min: 0,
    max: Number((1.05 * highest(curve)).toPrecision(2)),
    splitNumber: 2,
  })),
  series: panels.flatMap(({ curve, lines }, axis) =>
    lines.map(({ name, curves }) => ({
      type: "line",
      name,
      xAxisIndex: axis,
      yAxisIndex: axis,
      showSymbol: false,
      lineStyle: { width: 1.2 },
      data: curves[curve].map((value, step) => [step + 1, value]),
    })),
  ),
});
console.log(chart.renderToSVGString());
chart.dispose();
