import { stemmer as arabic } from "@orama/stemmers/arabic";
import { stemmer as greek } from "@orama/stemmers/greek";
import { stemmer as hindi } from "@orama/stemmers/indian";
import { stemmer as russian } from "@orama/stemmers/russian";
import { stemmer as english } from "stemmer";
import { foldText } from "./fold-text.js";
import { splitWords } from "./split-words.js";
import { STOP_WORDS } from "./stop-words.js";

/** Raise it with any change to the terms that a text gives. Stored indexes then make theirs again. */
export const TERM_RULES = 2;

/** Weights are whole numbers, and this is that of a word which stands by itself. */
export const WHOLE = 4;
/** "care" in "self-care", or "user" in "getUserId". */
const PART = 3;
/** A guess at a word, or a letter with the word before it. */
const HALF = 2;
/** "C" in "C++", or "5" in "3.5", which are other things than the whole. */
const TRACE = 1;

/** Terms with their weights. */
export type Terms = Map<string, number>;

const STEMMERS: [RegExp, (word: string) => string][] = [
  [/^[a-z]+$/, english],
  [/^\p{sc=Cyrillic}+$/u, russian],
  [/^\p{sc=Greek}+$/u, greek],
  [/^\p{sc=Arabic}+$/u, arabic],
  [/^\p{sc=Devanagari}+$/u, hindi],
];
/** No language inflects a longer word, and a stemmer may be slow on one. */
const LONGEST_STEMMED = 64;

function stem(word: string): string {
  if (word.length <= 2 || word.length > LONGEST_STEMMED) return word;
  return STEMMERS.find(([script]) => script.test(word))?.[1](word) || word;
}

const GROUPED = /(?<![\d.,'])[1-9]\d{0,2}(?:(?:[,']\d{2,3})*[,']\d{3}|(?:\.\d{3}){2,}|\.\d{3}(?=,\d))(?!\d)/g;

/** 1,200 and 1'200 give 1200; 1.200,5 and 1,200.5 give 1200.5; and .5 gives 0.5. */
function plainNumbers(word: string): string {
  return word
    .replace(GROUPED, (number) => number.replace(/\D/g, ""))
    .replace(/(?<=\d),(?=\d)/g, ".")
    .replace(/^\.(?=\d)/, "0.");
}

/** Writers put these marks in or leave them out: e-mail, GPT-4, O'Brien, U.S. */
const OPTIONAL_MARKS = /(?<=\p{L})[-']|(?<=\d)[-'](?=\D)|(?<=(?<![^.])\p{L})\.(?=\p{L}(?![^.]))/gu;
const SYMBOLS = /^[-._]+|[-+#♭*_]+$/g;
const JOINERS = /[-'&@/_:+#]+|(?<!\d)\.|\.(?!\d)/;
const SEAMS = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/u;
const SYLLABIC =
  /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** Hebrew and Arabic join "and", "in" or "the" to the next word. */
const JOINED_PARTICLE = /^[ובהלמשכوفبل](?=\p{L}{3,12}$)/u;

/** The next smaller pieces of a word, and the most that they weigh. */
function piecesOf(word: string): [pieces: string[], weight: number] {
  if (SYLLABIC.test(word)) {
    // A dictionary may cut a compound elsewhere, and Korean joins its particles to the word: 빵집은 holds 빵집.
    const letters = word.match(/\P{M}\p{M}*/gu) ?? [];
    if (letters.length > 2) return [letters.slice(1).map((letter, i) => letters[i] + letter), HALF];
    return [letters.filter((letter) => letter !== word && /\p{sc=Han}|\p{sc=Hangul}/u.test(letter)), TRACE];
  }
  const bare = word.replace(SYMBOLS, "");
  if (bare !== word) return [[bare], bare.length > 3 && /^\D/.test(bare) ? PART : TRACE];
  // C++17 is C++ and 17.
  const joined = /[+#]\d/.test(word) ? word.split(/(?<=[+#])(?=\d)/) : word.split(JOINERS);
  if (joined.length > 1) return [joined, PART];
  const seamed = word.split(SEAMS);
  if (seamed.length > 1) return [seamed, PART];
  // 1.2.3 is a case of 1.2, and 1.200 may be 1200.
  const [, head, tail] = /^(.+)\.(\d+)$/.exec(word) ?? [];
  if (head && tail) return [tail.length === 3 ? [head, tail, head + tail] : [head, tail], TRACE];
  const folded = foldText(word);
  return [JOINED_PARTICLE.test(folded) ? [folded.slice(1)] : [], HALF];
}

function keepHighest(terms: Terms, term: string, weight: number): void {
  terms.set(term, Math.max(weight, terms.get(term) ?? 0));
}

function addPiece(terms: Terms, piece: string, weight: number): void {
  const folded = foldText(piece);
  if (weight < WHOLE && STOP_WORDS.has(folded)) keepHighest(terms, folded.toUpperCase(), TRACE);
  else keepHighest(terms, stem(folded.replace(OPTIONAL_MARKS, "")), weight);
  const [pieces, most] = piecesOf(piece);
  for (const smaller of pieces) if (smaller) addPiece(terms, smaller, Math.min(weight, most));
}

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

/** What one of `splitWords`' words is found by. "Node.js" gives node.js, and at lower weights node and js. */
export function termsOfWord(word: string): Terms {
  // Stop words, stop words used as names, and pairs of words get terms with a space or a capital, so they
  // never collide with a stem.
  if (isStopWord(word)) return new Map([[STOP_WORDS.get(word) === word ? ` ${word}` : word, WHOLE]]);
  if (word.includes(" ")) return new Map([[foldText(word).split(" ").map(stem).join(" "), HALF]]);
  const terms: Terms = new Map();
  if (/^[a-zA-Z][a-z]*$/.test(word)) terms.set(stem(word.toLowerCase()), WHOLE);
  else addPiece(terms, plainNumbers(word), WHOLE);
  return terms;
}

/** A stop word counts a little where a passage has it as a name, and in full if the query has nothing else. */
export function termsOfQuery(query: string): Terms {
  const words = splitWords(query);
  const hasOnlyStopWords = words.every(isStopWord);
  const terms: Terms = new Map();
  for (const word of words) {
    const lower = word.toLowerCase();
    if (hasOnlyStopWords) {
      terms.set(lower.toUpperCase(), WHOLE).set(` ${lower}`, TRACE).set(lower, TRACE);
    } else if (isStopWord(word)) keepHighest(terms, lower.toUpperCase(), TRACE);
    else for (const [term, weight] of termsOfWord(word)) keepHighest(terms, term, weight);
  }
  return terms;
}
