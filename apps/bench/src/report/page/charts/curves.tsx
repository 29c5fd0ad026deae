import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Choice } from "../choice.js";
import { CsvButton } from "../csv-button.js";
import type { ShownRun } from "../palette.js";
import type { CsvRow } from "../to-csv.js";
import { Curve } from "./curve.js";

const MEANINGS: Record<string, string> = {
  driftShare: "good tokens whose ratio fell under ½",
  kl: "KL from the policy before RL",
  clipLow: "bad tokens clipped below",
  noSignalShare: "groups with equal rewards",
  meanLength: "the policy's tokens an episode",
};
const WARM_START = "warm start's loss";

function csvRows(runs: ShownRun[]): CsvRow[] {
  return runs.flatMap(({ name: run, warmStart, steps, validations }) =>
    Object.entries({ "warm-start": warmStart, rl: steps, validation: validations }).flatMap(
      ([phase, columns]) =>
        (columns.step ?? []).map((_, i) => ({
          run,
          phase,
          ...Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values[i]])),
        })),
    ),
  );
}

export function Curves({ runs, note }: { runs: ShownRun[]; note?: string }): VNode {
  const longest = Math.max(0, ...runs.map(({ steps }) => steps.step?.length ?? 0));
  const [smoothed, setSmoothed] = useState(true);
  const [chosen, choose] = useState("noSignalShare");
  const window = Math.floor(longest / 20);
  const reach = smoothed ? window : 0;

  const logged = [...new Set(runs.flatMap(({ steps }) => Object.keys(steps)))].filter(
    (name) => name !== "step",
  );
  const others = [...logged.sort(), ...(runs.some(({ warmStart }) => warmStart.loss) ? [WARM_START] : [])];
  const other = others.includes(chosen) ? chosen : (others[0] ?? chosen);
  const drift = ["driftShare", "kl", "clipLow"].find((name) => logged.includes(name)) ?? "driftShare";
  const single = runs.every(({ settings }) => settings.updatesPerStep === "1");
  const shared = { runs, reach, absent: longest === 0 ? "No RL step has been made." : undefined };
  return (
    <section id="curves">
      <div class="heading">
        <h2>Curves</h2>
        <small>By step. {note}</small>
        {window > 0 && (
          <label>
            <input type="checkbox" checked={smoothed} onChange={() => setSmoothed(!smoothed)} /> Smooth over{" "}
            {2 * window + 1} steps
          </label>
        )}
        <CsvButton name="curves" rows={() => csvRows(runs)} />
      </div>
      <div class="curves">
        <Curve {...shared} title="Reward" note="the batch's mean" metric="reward" />
        <Curve
          runs={runs}
          title="Validation score"
          note="greedy, held out"
          log="validations"
          metric="reward"
          absent="No validation was run."
        />
        <Curve {...shared} title="Gradient norm" note="before clipping" metric="gradNorm" />
        <Curve {...shared} title="Entropy" note="nats a trained token" metric="entropy" />
        <Curve
          {...shared}
          title="Drift"
          note={single && drift !== "kl" ? "none with one update a step" : MEANINGS[drift]}
          metric={drift}
        />
        <Curve
          {...shared}
          title={
            others.length > 0 ? (
              <Choice label="Metric" options={others} value={other} onChange={choose} />
            ) : (
              "Other metrics"
            )
          }
          note={MEANINGS[other]}
          {...(other === WARM_START ? { log: "warmStart", metric: "loss", reach: 0 } : { metric: other })}
        />
      </div>
    </section>
  );
}
