import type { VNode } from "preact";
import type { ShownRun } from "./palette.js";
import { Swatch } from "./swatch.js";
import { verdictOn } from "./verdict.js";

export function Verdicts({ runs, isNamed }: { runs: ShownRun[]; isNamed: boolean }): VNode {
  return (
    <section class="verdicts">
      {runs.map((run) => {
        const { tone, finding, detail, command } = verdictOn(run);
        return (
          <div key={run.name} class={`card verdict ${tone}`}>
            {isNamed && <Swatch name={run.name} colour={run.colour} />}
            <p>
              <strong>{finding}</strong> {detail}
            </p>
            {command && <code>{command}</code>}
          </div>
        );
      })}
    </section>
  );
}
