import type { Passage } from "@proj/core";
import { type Place, placeOf, type Statement, statementsOf } from "@proj/datasets";

/** A passage that an answer rests on. `text` is the document's own, without the title. */
export type Source = Passage & Place;

/** A passage, as the model reads it and may quote it. */
export interface Excerpt {
  source: Source;
  /** The innermost headings, in plain text. */
  title: string;
  statements: Statement[];
  /** What each sentence answers: "bodyLimit: Defines the largest payload." */
  quotes: { sentence: string; answer: string }[];
}

/** Outer headings say little, and cost the model tokens. */
const HEADINGS_SHOWN = 2;
const LONGEST_LEAD = 60;

export async function excerptOf(passage: Passage): Promise<Excerpt> {
  const { body, ...place } = placeOf(passage);
  const headings = await Promise.all(
    place.heading
      .split(" > ")
      .slice(-HEADINGS_SHOWN)
      .map(async (heading) => (await statementsOf(`# ${heading}`)).map(({ text }) => text).join(" ")),
  );
  // A sentence often leaves to its heading what it is about.
  const nearest = headings.at(-1) ?? "";
  const lead = nearest === "" || nearest.length > LONGEST_LEAD ? "" : `${nearest}: `;
  const statements = await statementsOf(body);
  return {
    source: { id: passage.id, ...place, text: body },
    title: headings.join(" > "),
    statements,
    quotes: statements
      .filter(({ isCode }) => !isCode)
      .map(({ text }) => ({ sentence: text, answer: lead + text })),
  };
}

/** In Search-R1's layout, with a statement on each line. */
export function shownText({ title, statements }: Excerpt): string {
  return [`"${title}"`, ...statements.map(({ text }) => text)].join("\n");
}
