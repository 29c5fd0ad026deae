import { option, parseOptions } from "@proj/core";
import { type Encoder, foldText } from "@proj/retrieval";
import { z } from "zod";
import type { SkillTask } from "../world.js";
import type { Skill } from "./skill.js";

export const skillRetrievalOptions = {
  by: option
    .choice("scenario", "meaning", "ngram", "query-embedding", "skill-embedding", "none")
    .default("scenario")
    .describe(
      "find skills by scenario, by the meaning of their name and task, by their task's words (ngram, query-embedding) or by their source (skill-embedding); none turns the library off",
    ),
  threshold: option
    .between(-1, 1)
    .optional()
    .describe(
      "the least similarity of a skill; by default 0.37 for meaning, 0.5 for ngram, and 0.65 for query-embedding",
    ),
  topK: option.whole(1).default(5).describe("skills for each task"),
};

export function needsEncoder(by: string): boolean {
  return by === "meaning" || by.endsWith("embedding");
}

const schema = z
  .strictObject({
    ...skillRetrievalOptions,
    encoder: z.custom<Pick<Encoder, "embed">>().optional(),
    /** What the 2-grams are made of. */
    grams: z.enum(["characters", "words"]).default("characters"),
  })
  .refine(
    ({ by, encoder }) => encoder || !needsEncoder(by),
    "Retrieval by meaning or by embedding needs an encoder",
  );

export type SkillRetrieval = Partial<z.output<typeof schema>>;

/** Gives the skills that suit a task, best first, with no name twice. */
export type SkillRanker = (
  task: SkillTask,
  skills: readonly Skill[],
  signal?: AbortSignal,
) => Promise<Skill[]>;

const THRESHOLDS = {
  scenario: 1,
  meaning: 0.37,
  ngram: 0.5,
  "query-embedding": 0.65,
  "skill-embedding": -Infinity,
  none: 1,
};

/** By meaning, a skill this far behind the best is not shown, since an agent tends to call whatever it sees. */
const NEAR_THE_BEST = 0.1;

const dot = (a: Float32Array, b: Float32Array): number =>
  a.reduce((sum, value, i) => sum + value * (b[i] as number), 0);

/** The unit vector halfway between two. */
function between(a: Float32Array, b: Float32Array): Float32Array {
  const both = a.map((value, i) => value + (b[i] as number));
  const length = Math.sqrt(dot(both, both)) || 1;
  return both.map((value) => value / length);
}

/** "payFriend" and "pay_friend" are "pay friend". */
function nameInWords({ name }: Skill): string {
  return name.replace(/(?<=\p{Ll})(?=\p{Lu})|_/gu, " ").toLowerCase();
}

/** "Wire Hana 20 dollars." is "Wire dollars.": a name is taken to be a later word that begins with a capital. */
function withoutDetails(instruction: string): string {
  return instruction.trim().replace(/\s(?:(?!I\b)\p{Lu}[\p{L}\p{M}'’]*|\p{Sc}?\d+(?:[.,]\d+)*)/gu, "");
}

function bigrams(text: string, grams: "characters" | "words"): Set<string> {
  const words = foldText(text).match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*[+#]*/gu) ?? [];
  const units = grams === "words" ? words : [...words.join(" ")];
  return new Set(units.length === 1 ? units : units.slice(1).map((unit, i) => `${units[i]} ${unit}`));
}

function jaccard(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((gram) => b.has(gram)).length;
  return shared / (a.size + b.size - shared || 1);
}

export function skillRanker(options: SkillRetrieval = {}): SkillRanker {
  const { by, encoder, topK, grams, ...given } = parseOptions(schema, options);
  const threshold = given.threshold ?? THRESHOLDS[by];
  const vectors = new WeakMap<Skill, Float32Array>();

  async function cosines(
    instruction: string,
    skills: readonly Skill[],
    signal?: AbortSignal,
  ): Promise<number[]> {
    const embed = async (texts: string[], kind: "query" | "passage"): Promise<Float32Array[]> =>
      texts.length === 0 ? [] : (encoder as Encoder).embed({ texts, kind, signal });
    const fresh = skills.filter((skill) => !vectors.has(skill));
    const bySource = by === "skill-embedding";
    const texts = fresh.map((skill) => (bySource ? skill.source : skill.instruction));
    const made = await embed(texts, bySource ? "passage" : "query");
    // An instruction is full of one task's details, and a name says what the skill does for any.
    const names = by === "meaning" ? await embed(fresh.map(nameInWords), "query") : [];
    for (const [i, skill] of fresh.entries()) {
      const [own, name] = [made[i] as Float32Array, names[i]];
      vectors.set(skill, name ? between(own, name) : own);
    }
    // Names and numbers make a task look less like its skill, so the query is the mean of the instruction
    // with and without them. They are not dropped outright, since a word with a capital may not be a name.
    const asked = by === "meaning" ? [instruction, withoutDetails(instruction)] : [instruction];
    const query = (await embed(asked, "query")).reduce(between);
    return skills.map((skill) => dot(vectors.get(skill) as Float32Array, query));
  }

  return async ({ scenario, instruction }, skills, signal) => {
    if (by === "none" || skills.length === 0) return [];
    const asked = bigrams(instruction, grams);
    const scores = needsEncoder(by)
      ? await cosines(instruction, skills, signal)
      : skills.map((skill) =>
          by === "ngram"
            ? jaccard(asked, bigrams(skill.instruction, grams))
            : Number(skill.scenario === scenario),
        );
    // Of equal scores, the newer skill comes first.
    const ranked = skills
      .map((skill, i) => ({ skill, score: scores[i] as number }))
      .filter(({ score }) => score >= threshold)
      .reverse()
      .sort((a, b) => b.score - a.score);
    const best = new Map<string, Skill>();
    const least = by === "meaning" ? (ranked[0]?.score ?? 0) - NEAR_THE_BEST : -Infinity;
    for (const { skill } of ranked.filter(({ score }) => score >= least))
      if (best.size < topK && !best.has(skill.name)) best.set(skill.name, skill);
    return [...best.values()];
  };
}
