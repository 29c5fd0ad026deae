import { foldKey } from "../rows/fields.js";
import { parseAsWritten } from "../rows/list-of.js";
import { COLUMNS, isRecord } from "../rows/row.js";

const ID = "(id|uu?id|guid|key|ref|number|no|nr|hash|hashed)";
const LABEL = `( ?(${ID}|(full |first |display )?name|title|e ?mail|address|handle))?`;
const PERSON =
  "(owner|user|usr|customer|cust|client|account|acct|member|patient|student|learner|person|contact|subscriber|visitor|guest|caller|player|employee|candidate|buyer|lead|participant|respondent|profile|kunde|benutzer|nutzer|usu[aá]rio|cliente|utilisateur|utente|gebruiker|klant|пользователь|клиент|用户|客户|ユーザー|顧客|사용자|고객)";
const endingIn = (pattern: string): RegExp => new RegExp(`(^| )(${pattern})$`);

/** What a column may stand for, by the words of its name. The first that fits counts, and the surest come first. */
const KINDS = [
  ["person", /^owner$/],
  ["person", /^user ?id$/],
  ["person", endingIn(`${PERSON} ?${ID}|${ID} ${PERSON}|uid|safety identifier`)],
  ["person", endingIn(`${PERSON}s?${LABEL}`)],
  ["address", endingIn(`(e ?mail|phone|login|nickname|handle|screen name)${LABEL}`)],
  ["speaker", new RegExp(`^(name|(sender|author|from|speaker)${LABEL})$`)],
  ["chat", endingIn(`(conversation|conv|convo|chat|dialog|dialogue|ticket|case|sample|call)${LABEL}`)],
  ["chat", endingIn(`(channel|room|group)${LABEL}`)],
  ["session", endingIn(`(session|thread|sheet)${LABEL}`)],
  ["company", endingIn(`(tenant|org|organi[sz]ation|company|workspace|team|household)${LABEL}`)],
  ["session", new RegExp(`. ${ID}$|(^| )ip( address)?$`)],
] as const;

/** Such as `is_user`, `message_id` and `agent_name`, which are about a message or about who answers it. */
const NO_OWNER =
  /^(is|has|from|by) (user|customer|client)$|^(is|has) |(^| )(message|msg|parent|reply|turn|dia|line|row|event|request|response|completion|trace|span|run|tool|model|prompt|agent|bot|assistant|sequence|seq|file|attachment)( |$)/;

/** What describes a message or a chat, whoever had it. */
const DESCRIBES =
  /(^| )(role|speaker|type|kind|direction|text|content|body|topic|subject|title|theme|category|tags?|labels?|intent|mood|emotion|sentiment|language|lang|locale|source|platform|app|version|status|priority|rating|score|feedback|notes?|comments?|summary|tokens|count|length|words|cost|latency|duration|temperature|reason|system|instructions|date|time|timestamp|day|weekday|week|month|year|at|url|location|place|city|country|unnamed \d+)$|^$/;

export interface OwnerColumn {
  /** As the file spells it, such as "metadata.user_id". */
  name: string;
  kind?: (typeof KINDS)[number][0];
  /** Its place among the kinds, or Infinity. */
  rank: number;
  /** Whether the column's name gives no hint, either way, of whether it names an owner. */
  isUnknown?: boolean;
}

export function isPersonal(kind: OwnerColumn["kind"]): boolean {
  return kind === "person" || kind === "address";
}

/** "metadata.userId" is read as the words "metadata user id". */
export function ownerColumnOf(name: string): OwnerColumn {
  const words = name
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
  const ownWords = words.replace(/^(request|message) (?=\S+ \S)/, "");
  if (NO_OWNER.test(ownWords)) return { name, rank: Infinity };
  const rank = KINDS.findIndex(([, pattern]) => pattern.test(words));
  if (rank >= 0) return { name, rank, kind: KINDS[rank]?.[0] };
  const isDate = (COLUMNS.date as readonly string[]).includes(foldKey(name));
  return { name, rank: Infinity, isUnknown: !isDate && !DESCRIBES.test(words) };
}

/** Whether two files mean the same column, as by "User ID" and "metadata.user_id". */
export function isSameColumn(a: string, b: string): boolean {
  const [first, second] = [`.${foldKey(a)}`, `.${foldKey(b)}`];
  return first.endsWith(second) || second.endsWith(first);
}

/** A table holds an object as text, in JSON's spelling or in Python's. */
function unpacked(value: unknown): unknown {
  if (typeof value !== "string" || !value.startsWith("{")) return value;
  try {
    return parseAsWritten(value);
  } catch {
    return value;
  }
}

/** A record's filled fields as text, with those of the objects in it: `{ user: { id: 7 } }` gives "user.id" and "7". */
export function cellsOf(record: unknown, prefix = "", depth = 5): [string, string][] {
  if (!isRecord(record) || depth === 0) return [];
  return Object.entries(record).flatMap(([key, field]): [string, string][] => {
    const value = /^(text|content|value|body)$/i.test(key) ? undefined : unpacked(field);
    if (![value].flat().every((part) => ["string", "number", "bigint"].includes(typeof part)))
      return cellsOf(value, `${prefix}${key}.`, depth - 1);
    const text = String(value).trim().normalize();
    return text === "" ? [] : [[prefix + key, text]];
  });
}
