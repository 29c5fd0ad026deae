import type { VNode } from "preact";
import type { StudyTables } from "../../report-data.js";
import { fixed, range, signed } from "../format.js";
import { IntervalBar, scaleOver } from "./interval-bar.js";

const TONES = { shown: "good", "not shown": "neutral", contradicted: "bad" };

export function ClaimsTable({ study: { claims } }: { study: StudyTables }): VNode {
  const scale = scaleOver(claims, [0]);
  const published = claims.some(({ paper }) => paper !== undefined);
  return (
    <table>
      <thead>
        <tr>
          <th>Claim</th>
          <th>Verdict</th>
          <th>
            Paired change<small>95% interval</small>
          </th>
          <th class="plot">
            <small>the line is no change</small>
          </th>
          <th class="minor">
            Detectable<small>4 times in 5</small>
          </th>
          {published && (
            <th class="paper">
              Paper's change<small>different scale</small>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {claims.map((claim) => (
          <tr key={claim.text + claim.detail}>
            <th>
              {claim.text}
              <small>{claim.detail}</small>
            </th>
            <td>
              <span class={`badge ${TONES[claim.verdict]}`}>{claim.verdict}</span>
            </td>
            <td class="figure">
              {signed(claim.mean)}
              <small>{range(claim)}</small>
            </td>
            <td class={`plot ${TONES[claim.verdict]}`}>
              <IntervalBar estimate={claim} scale={scale} zero />
            </td>
            <td class="minor">{fixed(claim.detectable)}</td>
            {published && <td class="paper">{signed(claim.paper)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
