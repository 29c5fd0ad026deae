import type { VNode } from "preact";
import type { StudyClaim } from "../../report-data.js";
import { fixed, range, signed } from "../format.js";
import { type Column, Table } from "../table.js";
import { IntervalBar, scaleOver } from "./interval-bar.js";

const TONES = { shown: "good", "not shown": "neutral", contradicted: "bad" };

export function ClaimsTable({ claims }: { claims: StudyClaim[] }): VNode {
  const scale = scaleOver(claims, [0]);
  const columns: Column<StudyClaim>[] = [
    { name: "Claim", cell: ({ text }) => text, detail: ({ detail }) => detail },
    { name: "Verdict", cell: ({ verdict }) => <span class={`badge ${TONES[verdict]}`}>{verdict}</span> },
    {
      name: "Paired change",
      note: "95% interval",
      class: "figure",
      cell: ({ mean }) => signed(mean),
      detail: range,
    },
    {
      note: "the line is no change",
      class: "plot",
      cell: (claim) => <IntervalBar estimate={claim} scale={scale} tone={TONES[claim.verdict]} zero />,
    },
    { name: "Detectable", note: "4 times in 5", class: "minor", cell: ({ detectable }) => fixed(detectable) },
  ];
  if (claims.some(({ paper }) => paper !== undefined))
    columns.push({
      name: "Paper's change",
      note: "different scale",
      class: "paper",
      cell: ({ paper }) => signed(paper),
    });
  return <Table rows={claims} columns={columns} />;
}
