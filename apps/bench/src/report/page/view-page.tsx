import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Run, View } from "../report-data.js";
import { Answers } from "./answers/answers.js";
import { Curves } from "./charts/curves.js";
import { Phases } from "./charts/phases.js";
import { ScoresByType } from "./charts/scores-by-type.js";
import { useChoice } from "./choices.js";
import { Episodes } from "./episodes/episodes.js";
import { Skills } from "./episodes/skills.js";
import { Overview } from "./overview.js";
import { colourOf, type ShownRun } from "./palette.js";
import { RunSwitches } from "./run-switches.js";
import { SettingsTable } from "./settings-table.js";
import { Study } from "./study/study.js";
import { testsOf } from "./verdict.js";
import { Verdicts } from "./verdicts.js";

/** Those that hold for every run. */
function sharedFacts(runs: Run[]): string[] {
  return (runs[0]?.facts ?? []).filter((fact) => runs.every(({ facts }) => facts.includes(fact)));
}

export function ViewPage({ view: { title, study, runs: given } }: { view: View }): VNode {
  const all = useMemo(() => given.map((run, i): ShownRun => ({ ...run, colour: colourOf(i) })), [given]);
  const [off, setOff] = useChoice("off");
  const runs = useMemo(() => all.filter(({ name }) => !off.split("\n").includes(name)), [all, off]);
  const sections = {
    Study: study !== undefined,
    Answers: !study && runs.some((run) => testsOf(run).length > 0),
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
        {(all.length > 1 || runs.length < all.length) && (
          <RunSwitches
            runs={all}
            shown={runs}
            onChange={(hidden) => setOff(hidden.map(({ name }) => name).join("\n"))}
          />
        )}
        {study && <Study study={study} runs={runs} />}
        {all.length > 0 && runs.length === 0 && <p class="absent">Every run is switched off.</p>}
        {!study && runs.length > 0 && (
          <>
            <Verdicts runs={runs} isNamed={all.length > 1} />
            <Overview runs={runs} />
          </>
        )}
        {sections.Answers && <Answers runs={runs} />}
        {runs.length > 0 && (
          <>
            <Curves runs={runs} note={study && "Means over the seeds."} />
            <section id="scores" class="pair">
              <ScoresByType runs={runs} />
              <Phases runs={runs} />
            </section>
            <Episodes runs={runs} note={study && "Each arm's first seed."} />
          </>
        )}
        {sections.Skills && <Skills runs={runs} />}
        {sections.Settings && <SettingsTable runs={runs} />}
      </main>
    </>
  );
}
