import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Group, Run } from "../../report-data.js";
import { Choice } from "../choice.js";
import { CsvButton } from "../csv-button.js";
import { counted } from "../format.js";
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
  const [name, setName] = useState(runs[0]?.name ?? "");
  const [query, setQuery] = useState("");
  const [withSignal, setWithSignal] = useState(false);
  // Kept as a step and a group, so that another run or filter opens at the same point of training.
  const [at, goTo] = useState<Pick<Group, "step" | "group">>({ step: 0, group: 0 });
  const run = runs.find((known) => known.name === name);
  const groups = useMatching(run?.episodes.groups ?? [], query, withSignal);
  const found = groups.findIndex(
    ({ step, group }) => step > at.step || (step === at.step && group >= at.group),
  );
  const place = found < 0 ? groups.length - 1 : found;
  const group = groups[place];
  const move = (to: number): void => goTo(groups[to] ?? at);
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
          <div class="stepper">
            <button
              type="button"
              aria-label="Previous group"
              disabled={place <= 0}
              onClick={() => move(place - 1)}
            >
              ←
            </button>
            <button
              type="button"
              aria-label="Next group"
              disabled={place >= groups.length - 1}
              onClick={() => move(place + 1)}
            >
              →
            </button>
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
          </div>
          <input
            type="search"
            aria-label="Search the episodes"
            placeholder="Search the episodes"
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
          <label>
            <input type="checkbox" checked={withSignal} onChange={() => setWithSignal(!withSignal)} /> Only
            with a signal
          </label>
        </div>
      )}
      {group ? (
        <GroupView group={group} />
      ) : (
        <p class="card absent">{run ? "No group matches." : "No episode was logged."}</p>
      )}
    </section>
  );
}
