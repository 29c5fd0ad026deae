import type { Dice } from "@proj/core";
import { words } from "../state/words.js";
import type { Vocabulary } from "./vocabulary.js";

// No word of JavaScript or of the built-in apps can be made of these.
const STARTS = words("b d f g j k l m n p r s t v w z br cl dr fl gr pl sk st tr ch sh th");
const VOWELS = words("a e i o u");
const ENDS = words(
  "nix lor mek dan pul vit rom zel bik tor fin gam nder ster ple rk lp mp ft dge lish ntine rrow",
);

export const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** Replaces about a third of the kinds of word with invented ones, which a model can only copy. */
export function withInventedWords(vocabulary: Vocabulary, dice: Dice): Vocabulary {
  const used = new Set<string>();
  function word(): string {
    const drawn = dice.pick(STARTS) + dice.pick(VOWELS) + dice.pick(ENDS);
    if (used.has(drawn)) return word();
    used.add(drawn);
    return drawn;
  }
  const [, , preposition] = dice.pick(vocabulary.groupings);
  const spell = dice.pick([capital, preposition ? capital : String]);
  const invented: Partial<Vocabulary>[] = [
    { nouns: [word()] },
    { groupings: [[word(), [word(), word(), word()].map((value) => spell(value)), preposition]] },
    { measures: [[word()]] },
    {
      marking: [word(), word()].map((verb) => [`${verb}ed`, [verb]]),
      setting: [[word()]],
      sending: { text: [[word()]], amount: [[word()]], row: [[word()]] },
    },
  ];
  return Object.assign({ ...vocabulary }, ...invented.filter(() => dice.between(1, 3) === 1));
}
