import type { VNode } from "preact";
import type { ArmScore, StudyTables } from "../../report-data.js";
import { fixed, range } from "../format.js";
import { Swatch } from "../swatch.js";
import { type Column, Table } from "../table.js";
import { IntervalBar, scaleOver } from "./interval-bar.js";

/** An arm's score on one metric. `paper` has its figure for each of the paper's columns. */
export type ShownArm = ArmScore & Omit<StudyTables["arms"][number], "scores"> & { colour?: string };

export function ArmsTable({
  arms,
  metric,
  paper,
}: Pick<StudyTables, "metric" | "paper"> & { arms: ShownArm[] }): VNode {
  const scale = scaleOver(
    arms,
    arms.flatMap(({ bySeed }) => bySeed),
  );
  const sets = Object.keys(arms[0]?.bySet ?? {}).map(
    (set): Column<ShownArm> => ({
      name: set,
      class: "figure",
      cell: ({ bySet }) => fixed(bySet[set]?.mean),
      detail: ({ bySet }) => bySet[set] && range(bySet[set]),
    }),
  );
  const published = paper?.columns.map(
    (name, i): Column<ShownArm> => ({
      name: `Paper: ${name}`,
      note: "different scale",
      class: "paper",
      cell: (arm) => fixed(arm.paper[i]),
    }),
  );
  const columns: Column<ShownArm>[] = [
    { name: "Arm", cell: ({ name, colour }) => <Swatch name={name} colour={colour} /> },
    { name: metric, note: "95% interval", class: "figure", cell: ({ mean }) => fixed(mean), detail: range },
    {
      note: "a tick for each seed",
      class: "plot",
      cell: (arm) => <IntervalBar estimate={arm} scale={scale} colour={arm.colour} ticks={arm.bySeed} />,
    },
    ...sets,
    { name: "Seeds", class: "minor", cell: ({ seeds }) => seeds },
    ...(published ?? []),
  ];
  return <Table rows={arms} columns={columns} />;
}
