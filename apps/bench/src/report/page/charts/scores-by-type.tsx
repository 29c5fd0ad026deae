import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Choice } from "../choice.js";
import { useOption } from "../choices.js";
import { CsvButton } from "../csv-button.js";
import { colourOf, GREY, type ShownRun } from "../palette.js";
import { Swatch } from "../swatch.js";
import { type CsvRow, estimateCells } from "../to-csv.js";
import { Chart } from "./chart.js";
import { type Evaluation, scoreBars } from "./score-bars.js";

/** More would crowd out the chart. Their colours are those of the switches above. */
const MOST_IN_KEY = 12;

function evaluationsOf(runs: ShownRun[], metric: string, named: boolean): Evaluation[] {
  return runs.flatMap(({ name, colour, scores }) => {
    const trained = scores.filter(({ label }) => !label.endsWith("untrained"));
    return scores.flatMap((evaluation) => {
      const [bars, place] = [evaluation.metrics[metric], trained.indexOf(evaluation)];
      if (!bars) return [];
      return {
        name: [
          runs.length > 1 || !evaluation.label ? name : "",
          evaluation.label,
          evaluation.about,
          named && evaluation.scorer,
        ]
          .filter(Boolean)
          .join(": "),
        colour: place < 0 ? GREY : place === 0 ? colour : colourOf(runs.length + place),
        bars,
      };
    });
  });
}

function csvRows(runs: ShownRun[]): CsvRow[] {
  return runs.flatMap(({ name: run, scores }) =>
    scores.flatMap(({ label: evaluation, scorer, metrics }) =>
      Object.entries(metrics).flatMap(([metric, bars]) =>
        bars.map(({ type, count, ...bar }) => ({
          run,
          evaluation,
          metric,
          scorer,
          type,
          count,
          ...estimateCells(bar),
        })),
      ),
    ),
  );
}

export function ScoresByType({ runs }: { runs: ShownRun[] }): VNode {
  const names = [
    ...new Set(runs.flatMap(({ scores }) => scores.flatMap(({ metrics }) => Object.keys(metrics)))),
  ];
  const scorers = new Set(runs.flatMap(({ scores }) => scores.map(({ scorer = "not recorded" }) => scorer)));
  const [metric, choose] = useOption("score", names);
  const evaluations = useMemo(
    () => evaluationsOf(runs, metric, scorers.size > 1),
    [runs, metric, scorers.size],
  );
  const option = useMemo(() => scoreBars(evaluations), [evaluations]);
  // Room for every bar and label. A narrow page scrolls it.
  const width =
    Math.max(0, ...evaluations.map(({ bars }) => bars.length)) * Math.max(58, 8 * evaluations.length);
  return (
    <figure class="card">
      <figcaption>
        <h3>Scores by question type</h3>
        <small>
          {names.length === 1 && `${metric}, `}
          {names.length > 0 && `with 95% intervals. Scorer: ${[...scorers].join("; ")}`}
        </small>
        {names.length > 1 && <Choice label="Score" options={names} value={metric} onChange={choose} />}
        {names.length > 0 && <CsvButton name="scores" rows={() => csvRows(runs)} />}
      </figcaption>
      {names.length === 0 ? (
        <p class="absent">Nothing has been evaluated yet.</p>
      ) : (
        <div class="scrolls">
          <div style={{ minWidth: `${width}px` }}>
            <Chart label="Scores by question type" option={option} height={230} />
          </div>
        </div>
      )}
      <p class="key">
        {evaluations.length <= MOST_IN_KEY &&
          evaluations.map(({ name, colour }) => <Swatch key={name} name={name} colour={colour} />)}
      </p>
    </figure>
  );
}
