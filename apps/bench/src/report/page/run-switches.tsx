import type { VNode } from "preact";
import type { ShownRun } from "./palette.js";
import { Swatch } from "./swatch.js";

/** The legend of the whole page. */
export function RunSwitches(props: {
  runs: ShownRun[];
  shown: ShownRun[];
  onChange: (hidden: ShownRun[]) => void;
}): VNode {
  const { runs, shown, onChange } = props;
  const hidden = runs.filter((run) => !shown.includes(run));
  return (
    <div class={runs.length > 12 ? "switches" : "switches sticky"}>
      {runs.map((run) => {
        const on = !hidden.includes(run);
        const toggle = (): void => onChange(on ? [...hidden, run] : hidden.filter((other) => other !== run));
        return (
          <button type="button" key={run.name} aria-pressed={on} onClick={toggle}>
            <Swatch name={run.name} colour={run.colour} />
          </button>
        );
      })}
    </div>
  );
}
