import type { VNode } from "preact";
import type { ShownRun } from "./palette.js";
import { RUN_FIGURES } from "./run-figures.js";
import { Swatch } from "./swatch.js";

/** Tiles for one run, and a table for several. */
export function Overview({ runs }: { runs: ShownRun[] }): VNode {
  const figures = Object.entries(RUN_FIGURES).filter(([, of]) => runs.some(of));
  const [only] = runs;
  if (only && runs.length === 1) {
    return (
      <section class="tiles">
        {figures.map(([name, of]) => (
          <div class="card" key={name}>
            <h3>{name}</h3>
            <strong>{of(only)?.value}</strong>
            <small>{of(only)?.note}</small>
          </div>
        ))}
      </section>
    );
  }
  return (
    <section class="card scrolls">
      <table>
        <thead>
          <tr>
            <th>Run</th>
            {figures.map(([name]) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {runs.map((run) => (
            <tr key={run.name}>
              <th>
                <Swatch colour={run.colour} />
                {run.name}
                <small>{run.facts[0]}</small>
              </th>
              {figures.map(([name, of]) => (
                <td key={name} class="figure">
                  {of(run)?.value ?? "–"}
                  <small>{of(run)?.note}</small>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
