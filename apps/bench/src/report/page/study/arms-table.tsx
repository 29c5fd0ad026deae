import type { VNode } from "preact";
import type { StudyTables } from "../../report-data.js";
import { fixed, range } from "../format.js";
import { Swatch } from "../swatch.js";
import { IntervalBar, scaleOver } from "./interval-bar.js";

export function ArmsTable({
  study: { arms, metric, paper },
  colours,
}: {
  study: StudyTables;
  colours: string[];
}): VNode {
  const scale = scaleOver(
    arms,
    arms.flatMap(({ bySeed }) => bySeed),
  );
  const sets = Object.keys(arms[0]?.bySet ?? {});
  return (
    <table>
      <thead>
        <tr>
          <th>Arm</th>
          <th>
            {metric}
            <small>95% interval</small>
          </th>
          <th class="plot">
            <small>a tick for each seed</small>
          </th>
          {sets.map((set) => (
            <th key={set}>{set}</th>
          ))}
          <th class="minor">Seeds</th>
          {paper?.columns.map((name) => (
            <th key={name} class="paper">
              Paper: {name}
              <small>different scale</small>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {arms.map((arm, i) => (
          <tr key={arm.name}>
            <th>
              <Swatch colour={colours[i]} />
              {arm.name}
            </th>
            <td class="figure">
              {fixed(arm.mean)}
              <small>{range(arm)}</small>
            </td>
            <td class="plot">
              <IntervalBar estimate={arm} scale={scale} colour={colours[i]} ticks={arm.bySeed} />
            </td>
            {Object.entries(arm.bySet).map(([set, estimate]) => (
              <td key={set} class="figure">
                {fixed(estimate.mean)}
                <small>{range(estimate)}</small>
              </td>
            ))}
            <td class="minor">{arm.bySeed.length}</td>
            {arm.paper.map((figure, column) => (
              <td key={column} class="paper">
                {fixed(figure)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
