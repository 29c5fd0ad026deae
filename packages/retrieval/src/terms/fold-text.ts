/** Letters that Unicode does not take apart into a plain letter and a mark, and other shapes of one letter. */
const PLAIN_LETTERS = new Map(
  "æae œoe øo łl đd ðd þth ħh ςσ ךכ םמ ןנ ףפ ץצ کك یي ىي ٱا"
    .split(" ")
    .map((pair) => [pair.charAt(0), pair.slice(1)]),
);
const OTHER_SHAPES = new RegExp(`[${[...PLAIN_LETTERS.keys()].join("")}]`, "gu");

/** Marks that writers may leave out. Those of other scripts spell a vowel or another letter, as does the breve of й. */
const ACCENTS = /(?!и\u0306)([\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Hebrew}])\p{M}+/gu;

/** Every script's digits are encoded in order, in runs of ten. */
function digitValue(digit: string): string {
  const point = digit.codePointAt(0) as number;
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(point - before - 1))) before++;
  return String(before % 10);
}

/** One form for each letter, digit, hyphen and apostrophe, and nothing invisible. Case and accents stay. */
export function normalizeText(text: string): string {
  const joined = text.replace(/[\u00a0\u2009\u202f](?<=\d.)(?=\d{3}(?!\d))/g, "");
  // ASCII needs no change, but its letter may have an accent after it.
  return joined.replace(/[^\0-\x7f]+/g, normalizeRun).normalize("NFC");
}

function normalizeRun(run: string): string {
  return run
    .replace(/[™℠\u200b]/g, " ")
    .replace(/[\p{Default_Ignorable_Code_Point}ـ]/gu, "")
    .replace(/[‘’ʼ´]/g, "'")
    .normalize("NFKC")
    .replace(/[‐−]/g, "-")
    .replaceAll("♯", "#")
    .replaceAll("٬", ",")
    .replaceAll("٫", ".")
    .replace(/(?![0-9])\p{Nd}/gu, digitValue);
}

/** A text without case or accents: "Straße" and "STRASSE" give "strasse", and "Łódź" gives "lodz". */
export function foldText(text: string): string {
  if (!/[^\0-\x7f]/.test(text)) return text.toLowerCase();
  // Upper case turns ß into SS but leaves the capital ẞ alone, so the text is put in lower case first.
  return normalizeText(text)
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .normalize("NFD")
    .replace(ACCENTS, "$1")
    .replace(OTHER_SHAPES, (letter) => PLAIN_LETTERS.get(letter) as string)
    .normalize("NFC");
}
