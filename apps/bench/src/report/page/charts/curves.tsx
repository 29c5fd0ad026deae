import type { VNode } from "preact";
import { whyNoSteps, whyNoValidation } from "../absence.js";
import { Choice } from "../choice.js";
import { choose, useOption, useSwitch } from "../choices.js";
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

function showEpisodes(step: number): void {
  choose({ step: Math.round(step), group: "" });
  // A tap is how a finger reads a tooltip, so only a mouse is taken away from the curve.
  if (matchMedia("(pointer: fine)").matches) document.getElementById("episodes")?.scrollIntoView();
}

export function Curves({ runs, note }: { runs: ShownRun[]; note?: string }): VNode {
  const longest = Math.max(0, ...runs.map(({ steps }) => steps.step?.length ?? 0));
  const [isRaw, toggleRaw] = useSwitch("raw");
  const window = Math.floor(longest / 20);
  const reach = isRaw ? 0 : window;

  const logged = [...new Set(runs.flatMap(({ steps }) => Object.keys(steps)))].filter(
    (name) => name !== "step",
  );
  const others = [...logged.sort(), ...(runs.some(({ warmStart }) => warmStart.loss) ? [WARM_START] : [])];
  const [other, setOther] = useOption(
    "curve",
    others,
    others.includes("noSignalShare") ? "noSignalShare" : undefined,
  );
  const drift = ["driftShare", "kl", "clipLow"].find((name) => logged.includes(name)) ?? "driftShare";
  const single = runs.every(({ settings }) => settings.updatesPerStep === "1");
  const shared = { runs, reach, absent: whyNoSteps(runs, "No step has logged it."), onPick: showEpisodes };
  return (
    <section id="curves">
      <div class="heading">
        <h2>Curves</h2>
        <small>By step. {note} A click on one shows that step's episodes.</small>
        {window > 0 && (
          <label>
            <input type="checkbox" checked={!isRaw} onChange={toggleRaw} /> Smooth over {2 * window + 1} steps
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
          absent={whyNoValidation(runs)}
          onPick={showEpisodes}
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
              <Choice label="Metric" options={others} value={other} onChange={setOther} />
            ) : (
              "Other metrics"
            )
          }
          note={MEANINGS[other]}
          {...(other === WARM_START
            ? { log: "warmStart", metric: "loss", reach: 0, onPick: undefined }
            : { metric: other })}
        />
      </div>
    </section>
  );
}
