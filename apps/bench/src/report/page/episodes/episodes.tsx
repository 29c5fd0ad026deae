import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Group, Run } from "../../report-data.js";
import { whyNoSteps } from "../absence.js";
import { Choice } from "../choice.js";
import { choose, useChoice, useOption, useSwitch } from "../choices.js";
import { CsvButton } from "../csv-button.js";
import { counted } from "../format.js";
import { Stepper } from "../stepper.js";
import { episodeRows, searchText } from "./episode-rows.js";
import { GroupView } from "./group-view.js";

/** How much of the run the page has. */
function coverage({ episodes: { groups, logged }, steps }: Run): string {
  const held = groups.reduce((sum, { members }) => sum + members.length, 0);
  const [shown, played] = [new Set(groups.map(({ step }) => step)).size, steps.step?.length ?? 0];
  const from = shown < played ? `, from ${shown.toLocaleString("en")} of ${counted(played, "step")}` : "";
  return held < logged
    ? `${held.toLocaleString("en")} of the ${counted(logged, "episode")} in episodes.jsonl${from}.`
    : `${counted(held, "episode")}${from}.`;
}

function useMatching(groups: Group[], query: string, withSignal: boolean): Group[] {
  const searching = query.trim() !== "";
  const texts = useMemo(() => (searching ? groups.map(searchText) : []), [groups, searching]);
  return useMemo(() => {
    const wanted = query.trim().toLowerCase();
    return groups.filter(
      ({ members }, i) =>
        (texts[i]?.includes(wanted) ?? true) &&
        (!withSignal || members.some(({ advantage }) => advantage !== 0)),
    );
  }, [groups, texts, query, withSignal]);
}

/** Draws one group at a time, so a long run costs no more than a short one. */
export function Episodes({ runs: all, note }: { runs: Run[]; note?: string }): VNode {
  const runs = all.filter(({ episodes }) => episodes.groups.length > 0);
  const [name, setName] = useOption(
    "run",
    runs.map((known) => known.name),
  );
  const [query, setQuery] = useChoice("search");
  const [withSignal, toggleSignal] = useSwitch("signal");
  // Kept as a step and a group, so that another run or filter opens at the same point of training.
  const at = { step: Number(useChoice("step")[0]) || 0, group: (Number(useChoice("group")[0]) || 1) - 1 };
  const run = runs.find((known) => known.name === name);
  const groups = useMatching(run?.episodes.groups ?? [], query, withSignal);
  const found = groups.findIndex(
    ({ step, group }) => step > at.step || (step === at.step && group >= at.group),
  );
  const place = found < 0 ? groups.length - 1 : found;
  const group = groups[place];
  function move(to: number): void {
    const { step, group } = groups[to] ?? at;
    choose({ step, group: group + 1 });
  }
  return (
    <section id="episodes">
      <div class="heading">
        <h2>Episodes</h2>
        <small>
          {run && coverage(run)} {run && note}
        </small>
        {run && <CsvButton name="episodes" rows={() => episodeRows(run.name, groups)} />}
      </div>
      {run && (
        <div class="controls">
          {all.length > 1 && (
            <Choice label="Run" options={runs.map((known) => known.name)} value={name} onChange={setName} />
          )}
          {group && (
            <Choice
              label="Step"
              options={[...new Set(groups.map(({ step }) => `Step ${step}`))]}
              value={`Step ${group.step}`}
              onChange={(option) => choose({ step: option.replace("Step ", ""), group: "" })}
            />
          )}
          <Stepper noun="group" place={place} count={groups.length} onMove={move}>
            <input
              type="range"
              aria-label="Group"
              min={0}
              max={Math.max(0, groups.length - 1)}
              value={place}
              onInput={(event) => move(event.currentTarget.valueAsNumber)}
            />
            <output>
              {(place + 1).toLocaleString("en")} of {counted(groups.length, "group")}
            </output>
          </Stepper>
          <input
            type="search"
            aria-label="Search the episodes"
            placeholder="Search the episodes"
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
          <label>
            <input type="checkbox" checked={withSignal} onChange={toggleSignal} /> Only with a signal
          </label>
        </div>
      )}
      {group && at.step > 0 && group.step !== at.step && (
        <p class="quiet">
          No episode of step {at.step} is in this list. These are of step {group.step}.
        </p>
      )}
      {group ? (
        <GroupView group={group} />
      ) : (
        <p class="card absent">{run ? "No group matches." : whyNoSteps(all, "No episode was logged.")}</p>
      )}
    </section>
  );
}
