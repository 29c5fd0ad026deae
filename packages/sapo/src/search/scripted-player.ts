import type { Random } from "@proj/core";
import { holdsAnswer, scoringOf } from "@proj/datasets";
import type { Passage } from "@proj/retrieval";
import type { Player } from "./lesson.js";
import { namesIn } from "./names.js";
import { type Move, scriptedAction, splitTitle, tidyQuestion } from "./protocol.js";
import { opensWithSearch, type SearchSettings } from "./search-settings.js";
import { evidenceShare, heldAnswer, isMultiHop, type SearchTask, type Shown } from "./search-task.js";

/** Each name that is tried costs a search. One that helps is nearly always among the first dozen. */
const MOST_NAMES_TRIED = 12;
const SENTENCES = new Intl.Segmenter("en", { granularity: "sentence" });
const WORDS = new Intl.Segmenter("en", { granularity: "word" });

/** The title `"Salt (2010 film)"` names Salt. */
function subjectOf({ text }: Passage): string {
  return (splitTitle(text).title ?? "").replace(/^"|"$/g, "").replace(/ \([^()]*\)$/, "");
}

function keywordsOf(question: string): string {
  const words = question
    .replace(/[?？]$/, "")
    .split(/\s+/)
    .slice(1);
  return words.filter((word) => word.length > 3 || /[\p{Lu}\p{N}]/u.test(word)).join(" ");
}

/** A query that outruns its turn is never sent. A sentence's end is a place to stop that a model can learn, so that is tried first. */
function shortened(query: string, fits: (query: string) => boolean): string {
  if (fits(query)) return query;
  const [sentence] = SENTENCES.segment(query);
  let kept = "";
  for (const { segment } of WORDS.segment(sentence?.segment ?? "")) {
    if (!fits((kept + segment).trim())) break;
    kept += segment;
  }
  return kept.trim() || query;
}

interface Stage {
  random: Random;
  fitsTurn(action: string): boolean;
  /** Grows as the episode is played. */
  shown: Shown;
  /** What a search would show now. */
  preview(query: string): Promise<Shown>;
}

/**
 * A scripted teacher that searches for the question, and then for names it has read whose results bring missing
 * evidence. Outside closed-book mode it gives up unless the passages support an answer, since a model that imitated
 * it would otherwise learn to invent.
 */
export function scriptedPlayer(
  task: SearchTask,
  gold: readonly Passage[],
  settings: SearchSettings,
  { random, fitsTurn, shown, preview }: Stage,
): Player {
  const { mode, think, queryVariety, maxSearches } = settings;
  const question = tidyQuestion(task.question);

  function firstQuery(): string {
    const others = [
      keywordsOf(question),
      ...gold.map(subjectOf).filter((subject) => holdsAnswer([subject], question)),
    ];
    const query = (random() < queryVariety && others[Math.floor(random() * others.length)]) || question;
    return shortened(query, (content) => fitsTurn(scriptedAction({ kind: "search", content }, think)));
  }

  async function nextQuery({ ids, text }: Shown): Promise<string | undefined> {
    const read = `${question}\n${text}`;
    const missing = (task.evidence ?? []).filter((id) => !ids.has(id));
    const subjects = gold
      .filter(({ id }) => missing.includes(id))
      .map(subjectOf)
      .filter((subject) => holdsAnswer([subject], read));
    for (const name of new Set([...subjects, ...namesIn(read).slice(0, MOST_NAMES_TRIED)])) {
      const found = await preview(name);
      const helps = isMultiHop(task) ? missing.some((id) => found.ids.has(id)) : heldAnswer(task, found);
      if (helps) return name;
    }
    return undefined;
  }

  async function choose({ turns }: Parameters<Player>[0]): Promise<Move | undefined> {
    const searches = turns.length + Number(opensWithSearch(settings));
    if (mode === "agent" && searches === 0) return { kind: "search", content: firstQuery() };
    const answer = mode === "closed-book" ? scoringOf(task).answers[0] : heldAnswer(task, shown);
    // With several hops, finding the answer's words early is luck.
    const isEarly = mode !== "closed-book" && isMultiHop(task) && evidenceShare(task, shown.ids) < 1;
    if (answer !== undefined && !isEarly) return { kind: "answer", content: answer };
    const query = mode === "agent" && searches < maxSearches ? await nextQuery(shown) : undefined;
    return query === undefined ? undefined : { kind: "search", content: query };
  }

  return async (transcript) => {
    const move = await choose(transcript);
    return move && scriptedAction(move, think);
  };
}
