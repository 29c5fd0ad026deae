const LIST_QUESTIONS = [
  /^how many\b/,
  /^(what|who) (are|were)\b/,
  // "Which cities has", and "What kinds of books does".
  /^(in |for |to )?(what|which) (\S+ ){0,3}?(?!(is|was|has|does)\b)(\p{L}+[^s'’]s|people)\b(?<!['’]s) (of \S+ )?(has|have|did|does|do|are|were|is)\b/u,
  // "What has Ada painted?" covers all of her past.
  /^(what|where|who) (has|have)\b/,
];

/** Whether an English question wants several things, which were seldom said in one turn. */
export function asksForList(question: string): boolean {
  const words = question.trim().toLowerCase();
  return LIST_QUESTIONS.some((pattern) => pattern.test(words));
}
