export interface SwappedQuestion {
  /** The speaker whom the question names. */
  named: string;
  other: string;
  /** The same question about the other. */
  question: string;
}

const LETTERS = /(\p{L}+)/u;

/** The speakers whose names are words of the question. A role, such as "user", is no name. */
export function namedSpeakers(question: string, speakers: ReadonlySet<string>): string[] {
  return [...new Set(question.split(LETTERS))].filter((word) => speakers.has(word) && /^\p{Lu}/u.test(word));
}

/** Gives nothing unless two named people speak, and the question names just one of them. */
export function swapSpeaker(question: string, speakers: ReadonlySet<string>): SwappedQuestion | undefined {
  const [named, ...alsoNamed] = namedSpeakers(question, speakers);
  const other = [...speakers].find((speaker) => speaker !== named);
  if (speakers.size !== 2 || !named || !other || alsoNamed.length > 0) return undefined;
  // The "Will" that opens a question may be a verb.
  if (question.trimStart().startsWith(`${named} `)) return undefined;
  const parts = question.split(LETTERS).map((part) => (part === named ? other : part));
  return { named, other, question: parts.join("") };
}
