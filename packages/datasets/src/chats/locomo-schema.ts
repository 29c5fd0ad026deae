import { z } from "zod";
import { mustBe } from "../rows/check-shape.js";
import { anyCaseObject, filledText, foldKey, text } from "../rows/fields.js";

/**
 * LoCoMo's categories, named by what their questions ask and how the scorer treats them. Several papers give
 * these numbers other names.
 */
const TYPE_BY_CATEGORY = {
  1: "multi-hop",
  2: "temporal",
  3: "open-domain",
  4: "single-hop",
  5: "adversarial",
} as const;

const turn = anyCaseObject({
  dia_id: filledText,
  speaker: filledText,
  text,
  blip_caption: text.nullish(),
});

const question = anyCaseObject({
  question: filledText,
  answer: text.nullish(),
  evidence: z
    .union([z.array(text), text.transform((id) => [id])], { error: mustBe("a list of turn ids") })
    .nullish(),
  category: filledText
    .pipe(z.enum(["1", "2", "3", "4", "5"], { error: mustBe("a number from 1 to 5") }))
    .transform((category) => TYPE_BY_CATEGORY[category]),
}).refine(({ answer, category }) => category === "adversarial" || Boolean(answer?.trim()), {
  path: ["answer"],
  error: "is missing or empty, which only category 5 allows",
});

/** Sessions are not a list but numbered keys, `session_3` and `session_3_date_time`, among other keys. */
const sessions = z.record(z.string(), z.unknown()).transform((fields, context) => {
  const folded = new Map(Object.entries(fields).map(([key, value]) => [foldKey(key), value]));
  const found = [...folded].flatMap(([key, turns]) => {
    const digits = /^session(\d+)$/.exec(key)?.[1];
    return digits ? [{ number: Number(digits), turns, date: folded.get(`${key}datetime`) }] : [];
  });
  if (found.length === 0) context.addIssue("has no session_1, session_2, ... keys");
  return found.sort((a, b) => a.number - b.number);
});

const sample = anyCaseObject({ sample_id: filledText, conversation: sessions, qa: z.array(question) });

export const samplesSchema = z.array(sample).min(1, "is an empty list");
export const turnsSchema = z.array(turn);

export type Sample = z.infer<typeof sample>;
