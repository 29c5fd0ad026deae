export interface SwappedQuestion {
  /** The speaker whom the question names. */
  named: string;
  other: string;
  /** The same question about the other. */
  question: string;
}

/** Gives nothing unless two named people speak, and the question names just one of them. */
export function swapSpeaker(question: string, speakers: ReadonlySet<string>): SwappedQuestion | undefined {
  const parts = question.split(/(\p{L}+)/u);
  const [named, ...alsoNamed] = [...speakers].filter((speaker) => parts.includes(speaker));
  const other = [...speakers].find((speaker) => speaker !== named);
  if (speakers.size !== 2 || !named || !other || alsoNamed.length > 0) return undefined;
  // "user" is a role, and the "Will" that opens a question may be a verb.
  if (!/^\p{Lu}/u.test(named) || question.trimStart().startsWith(`${named} `)) return undefined;
  return { named, other, question: parts.map((part) => (part === named ? other : part)).join("") };
}
