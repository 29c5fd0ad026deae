import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { whyNoLogs } from "../absence.js";
import { duration } from "../format.js";
import type { ShownRun } from "../palette.js";
import { Swatch } from "../swatch.js";
import { Chart, INK } from "./chart.js";

/** Apart from the runs' colours, so that a phase is not taken for a run. */
const COLOURS: Record<string, string> = {
  "Warm start": "#d9b779",
  Rollouts: "#5b7c9d",
  "Rollouts and co-learner": "#7d6f9e",
  Updates: "#8fbfb4",
  Validation: "#c5cad3",
};

const rows = (names: string[]): object => ({
  type: "category",
  data: names,
  inverse: true,
  axisLabel: {
    interval: 0,
    formatter: (name: string) => (name.length > 24 ? `${name.slice(0, 11)}…${name.slice(-12)}` : name),
  },
});

/** A bar for each phase of the one run. */
function bars({ seconds }: ShownRun, phases: string[]): Record<string, unknown> {
  const label = {
    show: true,
    position: "right",
    color: INK,
    formatter: ({ value }: { value: number }) => duration(value),
  };
  const data = phases.map((phase) => ({
    value: seconds[phase],
    itemStyle: { color: COLOURS[phase], borderRadius: 3 },
  }));
  return {
    grid: { right: 76 },
    xAxis: { type: "value", show: false, max: "dataMax" },
    yAxis: rows(phases),
    series: [{ type: "bar", barMaxWidth: 22, label, data }],
  };
}

/** A stack of phases for each run. */
function stacks(runs: ShownRun[], phases: string[]): Record<string, unknown> {
  return {
    tooltip: { trigger: "axis", axisPointer: { type: "shadow" }, valueFormatter: duration },
    xAxis: { type: "value", splitNumber: 4, axisLabel: { formatter: "{value} s" } },
    yAxis: rows(runs.map(({ name }) => name)),
    series: phases.map((phase) => ({
      type: "bar",
      name: phase,
      stack: "time",
      barMaxWidth: 22,
      color: COLOURS[phase],
      data: runs.map(({ seconds }) => seconds[phase] ?? 0),
    })),
  };
}

export function Phases({ runs }: { runs: ShownRun[] }): VNode {
  const { timed, phases, option } = useMemo(() => {
    const timed = runs.filter(({ seconds }) => Object.values(seconds).some(Boolean));
    const phases = Object.keys(COLOURS).filter((phase) => timed.some(({ seconds }) => seconds[phase]));
    return {
      timed,
      phases,
      option: timed[0] && timed.length === 1 ? bars(timed[0], phases) : stacks(timed, phases),
    };
  }, [runs]);
  return (
    <figure class="card">
      <figcaption>
        <h3>Time by phase</h3>
        <small>{runs.length > 1 && timed.length === 1 && timed[0]?.name}</small>
      </figcaption>
      {timed.length === 0 ? (
        <p class="absent">{whyNoLogs(runs) ?? "No step has ended yet."}</p>
      ) : (
        <Chart label="Time by phase" option={option} height={Math.max(230, 22 * timed.length + 30)} />
      )}
      {timed.length > 1 && (
        <p class="key">
          {phases.map((phase) => (
            <Swatch key={phase} name={phase} colour={COLOURS[phase]} />
          ))}
        </p>
      )}
    </figure>
  );
}
