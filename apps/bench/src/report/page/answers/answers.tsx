import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Answer, Run, Tested } from "../../report-data.js";
import { Choice } from "../choice.js";
import { choose, useChoice, useOption } from "../choices.js";
import { CsvButton } from "../csv-button.js";
import { brief, counted } from "../format.js";
import { Stepper } from "../stepper.js";
import type { CsvRow } from "../to-csv.js";
import { testsOf } from "../verdict.js";
import { AnswerCard } from "./answer-card.js";
import { type Outcome, outcomeOf, passMark } from "./outcome.js";

const PAGE = 10;
const [ALL_TYPES, ALL_OUTCOMES] = ["all types", "all outcomes"];

type Row = Answer & { outcome: Outcome; text: string };

function rowsOf({ answers }: Tested): { mark: number; rows: Row[] } {
  const mark = passMark(answers);
  const rows = answers.map((row) => {
    const texts = [
      row.question,
      ...row.gold,
      row.answer,
      row.before?.answer,
      ...row.sources.flatMap(({ id, text }) => [id, text]),
    ];
    return { ...row, outcome: outcomeOf(row, mark), text: texts.join("\n").toLowerCase() };
  });
  return { mark, rows };
}

function csvRow({ question, type, gold, before, answer, score, outcome, sources }: Row): CsvRow {
  return {
    ...{ question, type, gold: gold.join(" | "), untrained: before?.answer, untrainedScore: before?.score },
    ...{ answer, score, outcome, sources: sources.map(({ id }) => id).join(" | ") },
  };
}

/** Draws one page of answers at a time, so that ten thousand cost no more than ten. */
export function Answers({ runs }: { runs: Run[] }): VNode {
  const tests = new Map(
    runs.flatMap((run) =>
      testsOf(run).map(({ label, tested }) => [runs.length > 1 ? `${run.name}: ${label}` : label, tested]),
    ),
  );
  const [name] = useOption("evaluation", [...tests.keys()]);
  const tested = tests.get(name) as Tested;
  const { mark, rows, types, outcomes } = useMemo(() => {
    const { mark, rows } = rowsOf(tested);
    const kinds = (key: "type" | "outcome"): string[] => [...new Set(rows.map((row) => row[key]))].sort();
    return {
      mark,
      rows,
      types: [ALL_TYPES, ...kinds("type")],
      outcomes: [ALL_OUTCOMES, ...kinds("outcome")],
    };
  }, [tested]);
  const [[type], [outcome]] = [useOption("type", types), useOption("outcome", outcomes)];
  const [[query], [page, setPage]] = [useChoice("find"), useChoice("page")];
  const filter = (key: string) => (value: string) => choose({ [key]: value, page: "" });

  const wanted = query.trim().toLowerCase();
  const found = rows.filter(
    (row) =>
      [ALL_TYPES, row.type].includes(type) &&
      [ALL_OUTCOMES, row.outcome].includes(outcome) &&
      row.text.includes(wanted),
  );
  const pages = Math.ceil(found.length / PAGE);
  const place = Math.max(0, Math.min(Number.parseInt(page, 10) || 1, pages) - 1);
  const shown = found.slice(place * PAGE, (place + 1) * PAGE);
  return (
    <section id="answers">
      <div class="heading">
        <h2>Answers</h2>
        <small>
          Scored by {tested.metric}. An answer counts as right from {brief(mark)}.
        </small>
        <CsvButton name="answers" rows={() => found.map(csvRow)} />
      </div>
      <div class="controls">
        {tests.size > 1 && (
          <Choice
            label="Evaluation"
            options={[...tests.keys()]}
            value={name}
            onChange={filter("evaluation")}
          />
        )}
        <Stepper noun="answers" place={place} count={pages} onMove={(to) => setPage(to + 1)}>
          <output>
            {shown.length > 0 && `${place * PAGE + 1} to ${place * PAGE + shown.length} of `}
            {counted(found.length, "answer")}
          </output>
        </Stepper>
        <Choice label="Outcome" options={outcomes} value={outcome} onChange={filter("outcome")} />
        {types.length > 2 && <Choice label="Type" options={types} value={type} onChange={filter("type")} />}
        <input
          type="search"
          aria-label="Search the answers"
          placeholder="Search the answers"
          value={query}
          onInput={(event) => filter("find")(event.currentTarget.value)}
        />
      </div>
      <div class="card answers">
        {shown.map((row, i) => (
          <AnswerCard key={place * PAGE + i} row={row} />
        ))}
        {shown.length === 0 && <p class="absent">No answer matches.</p>}
      </div>
    </section>
  );
}
