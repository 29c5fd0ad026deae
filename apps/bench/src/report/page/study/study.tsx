import type { VNode } from "preact";
import type { StudyTables } from "../../report-data.js";
import { Choice } from "../choice.js";
import { useOption } from "../choices.js";
import { CsvButton } from "../csv-button.js";
import { counted } from "../format.js";
import type { ShownRun } from "../palette.js";
import { type CsvRow, estimateCells } from "../to-csv.js";
import { ArmsTable, type ShownArm } from "./arms-table.js";
import { ClaimsTable } from "./claims-table.js";

const MOST_WARNINGS_OPEN = 5;

function armRow(
  { name, seeds, bySet, paper, ...arm }: ShownArm,
  study: Pick<StudyTables, "metric" | "scorer" | "paper">,
): CsvRow {
  const sets = Object.entries(bySet).flatMap(([set, estimate]) =>
    Object.entries(estimateCells(estimate)).map(([part, value]) => [`${set} ${part}`, value]),
  );
  const published = study.paper?.columns.map((column, i) => [`paper: ${column}`, paper[i]]) ?? [];
  return {
    arm: name,
    metric: study.metric,
    scorer: study.scorer,
    seeds,
    ...estimateCells(arm),
    ...Object.fromEntries([...sets, ...published]),
  };
}

/** `runs` are the arms that are switched on. */
export function Study({ study, runs }: { study: StudyTables; runs: ShownRun[] }): VNode {
  const { scorer, finished, questions, warnings } = study;
  const metrics = [...new Set([study.metric, ...study.arms.flatMap(({ scores }) => Object.keys(scores))])];
  const [metric, setMetric] = useOption("score", metrics);
  const paper = metric === study.metric ? study.paper : undefined;
  const arms = study.arms.flatMap(({ scores, ...arm }): ShownArm[] => {
    const [run, score] = [runs.find(({ name }) => name === arm.name), scores[metric]];
    return run && score ? [{ ...arm, ...score, colour: run.colour }] : [];
  });
  const claims = study.claims.filter((claim) =>
    claim.arms.every((arm) => runs.some(({ name }) => name === arm)),
  );
  const armRows = (): CsvRow[] => arms.map((arm) => armRow(arm, { metric, scorer, paper }));
  const claimRows = (): CsvRow[] =>
    claims.map((claim) => {
      const { text, detail, seeds, detectable, verdict } = claim;
      return { claim: text, detail, seeds, ...estimateCells(claim), detectable, verdict };
    });
  return (
    <section id="study">
      {claims.length > 0 && (
        <>
          <div class="heading">
            <h2>Verdicts</h2>
            <small>
              A claim is shown if its interval lies above 0.
              {claims.some(({ seeds }) => seeds === 1) &&
                " With one seed, that covers the choice of questions, and not the luck of training."}
            </small>
            <CsvButton name="verdicts" rows={claimRows} />
          </div>
          <div class="card scrolls">
            <ClaimsTable claims={claims} />
          </div>
        </>
      )}
      {warnings.length > 0 && (
        <details class="card warnings" open={warnings.length <= MOST_WARNINGS_OPEN}>
          <summary>{counted(warnings.length, "warning")} from training</summary>
          <ul>
            {warnings.map(({ text, runs }) => (
              <li key={text}>
                {text} <small>{runs.join("; ")}</small>
              </li>
            ))}
          </ul>
        </details>
      )}
      <div class="heading">
        <h2>Arms</h2>
        <small>
          {finished} of {counted(study.runs, "run")} finished
          {finished > 0 && `, each tested on ${counted(questions, "question")}`}.
          {scorer && ` Scorer: ${scorer}.`}
        </small>
        {metrics.length > 1 && (
          <Choice label="The arms' score" options={metrics} value={metric} onChange={setMetric} />
        )}
        {arms.length > 0 && <CsvButton name="arms" rows={armRows} />}
      </div>
      {arms.length > 0 && (
        <div class="card scrolls">
          <ArmsTable arms={arms} metric={metric} paper={paper} />
        </div>
      )}
      {arms.length > 0 && paper && (
        <p class="paper note">
          <strong>The paper's figures are on a different scale.</strong> Compare their direction with ours,
          and not their size. {paper.setup} Source: {paper.source}.
        </p>
      )}
    </section>
  );
}
