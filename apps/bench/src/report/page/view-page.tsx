import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Run, View } from "../report-data.js";
import { Curves } from "./charts/curves.js";
import { Phases } from "./charts/phases.js";
import { ScoresByType } from "./charts/scores-by-type.js";
import { Episodes } from "./episodes/episodes.js";
import { Skills } from "./episodes/skills.js";
import { Overview } from "./overview.js";
import { colourOf, type ShownRun } from "./palette.js";
import { RunSwitches } from "./run-switches.js";
import { SettingsTable } from "./settings-table.js";
import { Study } from "./study/study.js";

/** Those that hold for every run. */
function sharedFacts(runs: Run[]): string[] {
  return (runs[0]?.facts ?? []).filter((fact) => runs.every(({ facts }) => facts.includes(fact)));
}

export function ViewPage({ view: { title, study, runs: given } }: { view: View }): VNode {
  const runs = useMemo(() => given.map((run, i): ShownRun => ({ ...run, colour: colourOf(i) })), [given]);
  const [hidden, setHidden] = useState<ShownRun[]>([]);
  const shown = useMemo(() => runs.filter((run) => !hidden.includes(run)), [runs, hidden]);
  const sections = {
    Study: study !== undefined,
    Curves: runs.length > 0,
    Scores: runs.length > 0,
    Episodes: runs.length > 0,
    Skills: runs.some(({ skills }) => skills.length > 0),
    Settings: runs.some(({ settings }) => Object.keys(settings).length > 0),
  };
  return (
    <>
      <header>
        <div>
          <h1>{title}</h1>
          <p class="quiet">{sharedFacts(runs).join(" · ")}</p>
        </div>
        <nav aria-label="Sections">
          {Object.entries(sections).map(
            ([name, present]) =>
              present && (
                <a key={name} href={`#${name.toLowerCase()}`}>
                  {name}
                </a>
              ),
          )}
        </nav>
      </header>
      <main>
        {study ? <Study study={study} runs={runs} /> : <Overview runs={runs} />}
        {runs.length > 0 && (
          <>
            <div>
              {runs.length > 1 && <RunSwitches runs={runs} hidden={hidden} onChange={setHidden} />}
              <Curves runs={shown} note={study && "Means over the seeds."} />
              <section id="scores" class="pair">
                <ScoresByType runs={shown} />
                <Phases runs={shown} />
              </section>
            </div>
            <Episodes runs={runs} note={study && "Each arm's first seed."} />
          </>
        )}
        {sections.Skills && <Skills runs={runs} />}
        {sections.Settings && <SettingsTable runs={runs} />}
      </main>
    </>
  );
}
