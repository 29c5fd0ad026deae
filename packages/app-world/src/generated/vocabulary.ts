/** The words that generated apps are made of. None is a name, an API or a field of `hotels`, but for those that other apps have too. */
import { words } from "../state/words.js";

/** Words that mean the same. A task says one of them, and the app's API is named by any. */
export type Synonyms = readonly string[];

export interface Vocabulary {
  /** What a row is. Each takes an s in the plural. */
  nouns: readonly string[];
  /** A field that puts rows in groups, and its values. */
  groups: readonly (readonly [field: string, values: readonly string[]])[];
  numberFields: readonly string[];
  /** Verbs that set a field to true. */
  marking: readonly (readonly [field: string, verbs: Synonyms])[];
  /** Verbs that set a field to a number. */
  setting: readonly (readonly [field: Unit, verbs: Synonyms])[];
}

export type Unit = "days" | "hours" | "weeks" | "months" | "years" | "minutes";

export const REMOVING: Synonyms = words("remove delete erase discard");

/** The first of each is the name that the built-in apps have. */
export const READERS = {
  pages: words("pages pageNumbers allPages"),
  list: words("list rows listPage"),
  find: words("find get byName"),
};

export const TRAINING_WORDS: Vocabulary = {
  nouns: words(`car plant film game photo room truck tool toy ticket recipe course
    camera poster album lesson report project printer garden statue drone kayak cabin`),
  groups: [
    ["region", words("north south east west center coast")],
    ["size", words("tiny small medium large huge giant")],
    ["material", words("wood steel glass stone paper plastic")],
    ["season", words("spring summer autumn winter")],
    ["style", words("modern classic rustic plain fancy retro")],
    ["shape", words("round square flat long narrow wide")],
  ],
  numberFields: words("weight height rating score cost length value age"),
  marking: [
    ["washed", words("wash clean rinse")],
    ["locked", words("lock secure")],
    ["shared", words("share publish")],
    ["hidden", words("hide conceal")],
    ["fixed", words("fix repair mend")],
    ["checked", words("check inspect review")],
    ["stored", words("store archive")],
    ["opened", words("open unlock")],
    ["sold", words("sell trade")],
    ["shipped", words("ship deliver")],
  ],
  setting: [
    ["days", words("rent hire lease")],
    ["hours", words("pause suspend")],
    ["weeks", words("lend loan")],
    ["months", words("extend renew prolong")],
    ["years", words("insure cover")],
  ],
};

/** For validation. It shares no noun, field or verb with training, but for `REMOVING` and `READERS`. */
export const HELD_OUT_WORDS: Vocabulary = {
  nouns: words("boat horse piano painting robot machine"),
  groups: [
    ["origin", words("French Greek Irish Swiss Dutch")],
    ["grade", words("gold silver bronze iron")],
  ],
  numberFields: words("width speed fee"),
  marking: [
    ["approved", words("approve accept")],
    ["polished", words("polish shine")],
    ["tested", words("test try")],
  ],
  setting: [["minutes", words("borrow use")]],
};
