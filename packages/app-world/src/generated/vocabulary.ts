/**
 * The words that generated apps are made of. None is a name, an API or a field of `hotels`, but for those that other apps have too.
 * There are so many that a model does better to copy them from the docs than to learn them by heart.
 */
import type { Unit } from "../apps/api.js";
import { CITIES, COLORS, DAYS, PEOPLE, words } from "../state/words.js";

/** Words that mean the same. A task says one of them, and the app's API is named by any. */
export type Synonyms = readonly string[];

/** A field that puts rows in groups. With a preposition, a task says "cars in Rome", and without one "red cars". */
export type Grouping = readonly [field: string, values: readonly string[], preposition?: string];

/** A field that holds a number, and what the row with the least of it is called. */
export type Measure = readonly [field: string, least?: string];

export interface Vocabulary {
  /** What a row is. Each takes an s in the plural. */
  nouns: readonly string[];
  groupings: readonly Grouping[];
  measures: readonly Measure[];
  /** Verbs that set a field to true. */
  marking: readonly (readonly [field: string, verbs: Synonyms])[];
  /** Verbs that set a field to a number. */
  setting: readonly Synonyms[];
  units: readonly Unit[];
  /** Verbs that send a contact a text, some dollars or a row. */
  sending: Record<"text" | "amount" | "row", readonly Synonyms[]>;
}

const entries = (text: string): (readonly string[])[] => text.split(",").map(words);
const measures = (text: string): Measure[] => entries(text).map(([field = "", least]) => [field, least]);
const marking = (text: string): Vocabulary["marking"] =>
  entries(text).map(([field = "", ...verbs]) => [field, verbs]);

export const REMOVING: Synonyms = words("remove delete erase discard");

/** The first of each is the name that the built-in apps have. */
export const READERS = {
  pages: words("pages pageNumbers allPages"),
  list: words("list rows listPage"),
  find: words("find get byName"),
};

export const TRAINING_WORDS: Vocabulary = {
  nouns:
    words(`car plant film game photo truck tool toy ticket recipe course camera poster album lesson report
    project printer garden statue drone kayak cabin flight train bike tent farm park school club museum concert
    market bridge tower castle garage office studio kitchen window door table sofa lamp carpet mirror clock laptop
    screen router server folder file video podcast article poem letter card gift coupon job meeting event trip
    tour route map puzzle guitar drum violin jacket shoe hat ring cake salad drink meal snack dog cat bird tree
    flower seed stone coin stamp engine pump cable sensor alarm badge permit contract invoice parcel basket bottle`),
  groupings: [
    ["size", words("tiny small medium large huge giant")],
    ["material", words("wood steel glass stone paper plastic")],
    ["style", words("modern classic rustic plain fancy retro")],
    ["shape", words("round square flat long narrow wide")],
    ["status", words("new used broken spare")],
    ["level", words("easy hard basic expert")],
    ["kind", words("public private local remote")],
    ["color", COLORS],
    ["day", DAYS],
    ["season", words("spring summer autumn winter"), "for"],
    ["audience", words("kids adults students experts"), "for"],
    ["country", words("France Spain Japan Kenya Peru India"), "in"],
    ["state", words("Texas Ohio Utah Maine Iowa"), "in"],
    ["language", words("English German Spanish Arabic"), "in"],
    ["month", words("March April June July October"), "in"],
    ["city", CITIES, "in"],
    ["town", words("Oxford Dover Salem York Bath"), "near"],
    ["region", words("Asia Africa Europe America"), "from"],
    ["seller", PEOPLE, "from"],
    ["maker", PEOPLE, "by"],
    ["owner", PEOPLE, "of"],
  ],
  measures:
    measures(`weight lightest, height, rating worst, score, cost cheapest, length shortest, value, age newest,
    price cheapest, distance nearest, depth, power weakest, volume, area smallest, views, likes, stock, rank`),
  marking: marking(`washed wash clean rinse, locked lock secure, shared share publish, hidden hide conceal,
    fixed fix repair mend, checked check inspect, stored store archive, opened open unlock, sold sell trade,
    shipped ship deliver, starred star, pinned pin, liked like, saved save keep, closed close shut, started start begin,
    stopped stop halt, painted paint, printed print, signed sign, packed pack wrap, flagged flag, muted mute silence,
    blocked block ban, followed follow, reset reset clear, scanned scan, copied copy duplicate, updated upgrade refresh,
    returned return, confirmed confirm verify, rejected reject refuse, enabled enable activate, disabled disable,
    uploaded upload, cleared empty, claimed claim, donated donate, labeled label tag, restored restore recover`),
  setting: entries(`rent hire lease, pause suspend, lend loan, extend renew prolong, insure cover, hold keep,
    delay postpone, schedule plan, run operate, display show, park, freeze, promote advertise, charge, watch monitor,
    occupy take, guard protect, heat warm`),
  units: ["seconds", "hours", "days", "weeks", "months", "years", "rounds", "terms", "guests"],
  sending: {
    text: entries("text message, tell notify, ping, fax, write post"),
    amount: entries("tip, reward, refund repay, bill charge, lend loan, wire"),
    row: entries("give hand, offer, show present, assign, recommend suggest"),
  },
};

/** For validation. It shares no noun, field or verb with training, but for `REMOVING` and `READERS`. */
export const HELD_OUT_WORDS: Vocabulary = {
  nouns: words("boat horse piano painting robot machine island theater"),
  groupings: [
    ["origin", words("French Greek Irish Swiss Dutch")],
    ["grade", words("gold silver bronze iron")],
    ["port", words("Lisbon Naples Oslo Sydney"), "in"],
    ["brand", words("Acme Nova Orion Zenith"), "from"],
  ],
  measures: measures("width narrowest, speed slowest, fee"),
  marking: marking("approved approve accept, polished polish shine, tested test try, visited visit"),
  setting: entries("borrow use, charter"),
  units: ["minutes"],
  sending: {
    text: entries("signal alert"),
    amount: entries("grant award"),
    row: entries("introduce describe"),
  },
};
