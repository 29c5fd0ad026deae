import type { Passage } from "@proj/core";
import { type Place, placeOf, type Statement, statementsOf } from "@proj/datasets";

/** A passage that an answer rests on. `text` is the document's own, without the title. */
export type Source = Passage & Place;

/** A sentence of the documents, which the model may be shown and may answer with. */
export interface Quote {
  source: Source;
  /** The innermost headings, in plain text. */
  title: string;
  sentence: string;
  /** The sentence with the values that belong to it: "Sets the largest payload. Default: 1024". */
  text: string;
  /** What the user is told: the text after its heading, and before any code that it introduces. */
  answer: string;
}

/** Outer headings say little, and cost the model tokens. */
const HEADINGS_SHOWN = 2;
const LONGEST_LEAD = 60;
/** Such as "Default: 0", which says nothing alone. */
const LABELLED_VALUE = /^[\p{L} ]{2,20}: \S+( \S+){0,3}$/u;
/** A longer run of values is a form. Each of its lines is then an answer, and joins no sentence. */
const MOST_VALUES = 2;

/** The values that stand from `start` on. */
function valuesAt(statements: readonly Statement[], start: number): string[] {
  const rest = statements.slice(start);
  const end = rest.findIndex(({ text, isCode }) => isCode || !LABELLED_VALUE.test(text));
  const values = end < 0 ? rest : rest.slice(0, end);
  return values.length > MOST_VALUES ? [] : values.map(({ text }) => text);
}

/** Values join the sentence before them, or at the start of a passage the one after. */
function withValues(
  statements: readonly Statement[],
): (Pick<Quote, "sentence" | "text"> & { code?: string })[] {
  const opening = valuesAt(statements, 0);
  const next = statements[opening.length];
  let waiting = next && !next.isCode ? opening : [];
  const joined = [];
  for (let at = waiting.length; at < statements.length; at++) {
    const { text: sentence, isCode } = statements[at] as Statement;
    if (isCode) continue;
    const values = LABELLED_VALUE.test(sentence) ? [] : valuesAt(statements, at + 1);
    at += values.length;
    const after = statements[at + 1];
    const code = after?.isCode && sentence.endsWith(":") ? after.text : undefined;
    joined.push({ sentence, text: [sentence, ...waiting, ...values].join(" "), code });
    waiting = [];
  }
  return joined;
}

export async function quotesIn(passage: Passage): Promise<Quote[]> {
  const { body, ...place } = placeOf(passage);
  const source = { id: passage.id, ...place, text: body };
  const headings = await Promise.all(
    place.heading
      .split(" > ")
      .slice(-HEADINGS_SHOWN)
      .map(async (heading) => (await statementsOf(`# ${heading}`)).map(({ text }) => text).join(" ")),
  );
  // A sentence often leaves to its heading what it is about.
  const nearest = headings.at(-1) ?? "";
  const lead = nearest === "" || nearest.length > LONGEST_LEAD ? "" : `${nearest}: `;
  return withValues(await statementsOf(body)).map(({ sentence, text, code }) => ({
    source,
    title: headings.join(" > "),
    sentence,
    text,
    answer: lead + text + (code ? `\n${code}` : ""),
  }));
}

/** As an encoder should read it. It knows "body Limit" better than "`bodyLimit`". */
export function inPlainWords({ title, text }: Quote): string {
  return `${title}: ${text}`.replaceAll("`", "").replace(/(?<=[\p{Ll}\d])(?=\p{Lu})/gu, " ");
}
