import type { VNode } from "preact";
import type { Answer } from "../../report-data.js";
import { counted, fixed } from "../format.js";
import { type Outcome, TONES } from "./outcome.js";

function Reply({ name, text, score }: { name: string; text: string; score?: number }): VNode {
  return (
    <div>
      <dt>
        {name} {score !== undefined && <span class="score">{fixed(score, 2)}</span>}
      </dt>
      <dd>{text || <span class="quiet">no text</span>}</dd>
    </div>
  );
}

export function AnswerCard({ row }: { row: Answer & { outcome: Outcome } }): VNode {
  const { question, type, gold, answer, score, before, sources, outcome } = row;
  return (
    <article class="answer">
      <div>
        <h3>{question}</h3>
        <span class={`badge ${TONES[outcome] ?? "neutral"}`}>{outcome}</span> <small>{type}</small>
      </div>
      <dl>
        {gold.length > 0 && <Reply name="Gold" text={gold.join(" | ")} />}
        {before && <Reply name="Untrained" text={before.answer} score={before.score} />}
        <Reply name={before ? "Trained" : "Answer"} text={answer} score={score} />
      </dl>
      {sources.length > 0 && (
        <details>
          <summary>
            {counted(sources.length, "source")}: {sources.map(({ id }) => id).join(", ")}
          </summary>
          {sources.map(({ id, text }, i) => (
            <p key={i}>
              <small>{id}</small> {text}
            </p>
          ))}
        </details>
      )}
    </article>
  );
}
