import { groupBy, InputError } from "@proj/core";
import { foldKey } from "../rows/fields.js";
import { rowError } from "../rows/row.js";
import { ANONYMOUS, MACHINE, type Message } from "./message.js";
import { isPersonal, isSameColumn, type OwnerColumn, ownerColumnOf } from "./owner-columns.js";

/** A message of a log, in which any column may be the one that says whose it is. */
export interface LoggedMessage extends Message {
  /** Its own fields and its row's, by their names as the file spells them. */
  cells: Map<string, string>;
  /** Such as "user" or "assistant", if it has one. */
  role?: string;
  /** The folded name of the column that gave the speaker, unless the role could stand in for that. */
  speakerColumn?: string;
}

const REMEDY =
  'Give `ownerColumn` the column that says whose history a message is in, or "none" if they are all one history';

/** What a log writes where it does not know the person. */
const NOBODY = /^(anon(ymous)?|unknown|default|guest|user|null|none|n\/a|-|0)$/i;

const isPerson = ({ role, speaker }: LoggedMessage): boolean => !MACHINE.test(role ?? speaker);
const valuesOf = (messages: LoggedMessage[], name: string): Set<string> =>
  new Set(messages.flatMap(({ cells }) => cells.get(name) ?? []));
const groupsOf = (messages: LoggedMessage[], name: string): LoggedMessage[][] => [
  ...groupBy(messages, ({ cells }) => cells.get(name)).values(),
];

/** One file may spell a column in two ways, as `user_id` and `userId`. Each gets the first spelling. */
function columnsOf(messages: LoggedMessage[]): OwnerColumn[] {
  const spellings = new Map<string, string>();
  for (const name of new Set(messages.flatMap(({ cells }) => [...cells.keys()]))) {
    const first = spellings.get(foldKey(name)) ?? name;
    spellings.set(foldKey(name), first);
    for (const { cells } of first === name ? [] : messages)
      if (cells.has(name)) cells.set(first, cells.get(name) as string);
  }
  return Array.from(spellings.values(), ownerColumnOf).sort((a, b) => a.rank - b.rank || 0);
}

/** Whether every session has the same people in it, by name. */
function haveSamePeople(sessions: LoggedMessage[][]): boolean {
  const casts = sessions.map((own) => [...new Set(own.map(({ speaker }) => speaker))].sort());
  return new Set(casts.map(String)).size === 1 && !casts[0]?.some((speaker) => ANONYMOUS.test(speaker));
}

/** A log of `from` and `to` holds a conversation for each pair, and no one column says whose it is. */
function refusePairs(messages: LoggedMessage[], columns: OwnerColumn[], path: string): void {
  const name = columns.find((column) =>
    /^(to|recipient|receiver)(id|name)?$/.test(foldKey(column.name)),
  )?.name;
  const pairs = messages.flatMap(({ speaker, cells }) =>
    name && cells.has(name) ? String([speaker, cells.get(name)].sort()) : [],
  );
  if (new Set(pairs).size > 1)
    throw new InputError(
      `${path} has messages between different people, by its column "${name}". ${REMEDY}.`,
    );
}

/**
 * Refuses a log of chats with an assistant that seems to mix several people's histories: either an
 * unrecognised column divides it into whole chats, or several named speakers never reply to each other.
 */
function refuseUnclear(messages: LoggedMessage[], columns: OwnerColumn[], path: string): void {
  const people = messages.filter(isPerson);
  if (people.length === messages.length) return;
  const holdsChats = (own: LoggedMessage[]): boolean => own.some(isPerson) && !own.every(isPerson);
  const column = columns.find(
    ({ name, isUnknown }) =>
      isUnknown && valuesOf(people, name).size > 1 && groupsOf(messages, name).every(holdsChats),
  );
  if (column) {
    throw new InputError(
      `${path} has whole chats under each value of its column "${column.name}", which may stand for different people. ${REMEDY}.`,
    );
  }
  const names = [...new Set(people.map(({ speaker }) => speaker.toLowerCase()))].filter(
    (name) => !ANONYMOUS.test(name),
  );
  const answersPerson = (message: LoggedMessage, i: number): boolean => {
    const before = messages[i - 1] ?? message;
    return isPerson(message) && isPerson(before) && before.speaker !== message.speaker;
  };
  if (names.length > 1 && !messages.some(answersPerson)) {
    throw new InputError(
      `${path} has several people in its column "${people[0]?.speakerColumn ?? "name"}" who each talk only to the assistant. Add a column "owner" that says whose history a message is in, or set \`ownerColumn\` to "none" if they are all one history.`,
    );
  }
}

function chooseColumn(messages: LoggedMessage[], all: OwnerColumn[], path: string): OwnerColumn | undefined {
  const people = messages.filter(isPerson);
  const threads = [...groupBy(people, ({ thread }) => thread ?? {}).values()];
  const columns = all.filter(
    ({ name, kind }) =>
      kind !== undefined &&
      // Where the speakers have names, `sender_id` and its like say no more than those do.
      (kind !== "speaker" || people.some(({ role }) => role)) &&
      !people.some(({ speakerColumn }) => speakerColumn === foldKey(name.split(".")[0] as string)) &&
      // A column whose value changes within one list of messages describes the speakers, and cannot name the
      // owner.
      threads.every((thread) => valuesOf(thread, name).size <= 1),
  );
  if (columns[0]?.rank === 0) return columns[0];

  const isOnePerson = columns.some(
    ({ name, kind }) => isPersonal(kind) && [...valuesOf(people, name)].some((value) => !NOBODY.test(value)),
  );
  // If the assistant's messages also name a person in this column, their values count too, since one may be
  // sent to somebody who has written nothing.
  const namesReplies = (name: string): boolean => {
    const values = valuesOf(people, name);
    return messages.some((one) => !isPerson(one) && values.has(one.cells.get(name) as string));
  };
  const [chosen, ...others] = columns.filter(({ name, kind, rank }) => {
    if (rank === 1) return true;
    if (valuesOf(namesReplies(name) ? messages : people, name).size < 2) return false;
    if (kind !== "chat" && kind !== "session") return true;
    // An id that no two messages share is a message's own.
    const isShared = kind === "chat" || groupsOf(messages, name).some(({ length }) => length > 1);
    return !isOnePerson && isShared && !(kind === "session" && haveSamePeople(groupsOf(people, name)));
  });
  if (!chosen) {
    refusePairs(messages, all, path);
    return void refuseUnclear(messages, isOnePerson ? [] : all, path);
  }

  const groups = groupsOf(people, chosen.name);
  // A `user_name` may change while the `user_id` stays.
  const stem = foldKey(chosen.name).replace(/id$/, "");
  const rival = others.find(
    ({ name, kind }) =>
      (kind === "person" || kind === "company") &&
      !foldKey(name).startsWith(stem) &&
      groups.some((own) => valuesOf(own, name).size > 1),
  );
  if (rival) {
    throw new InputError(
      `${path} has the columns "${chosen.name}" and "${rival.name}", which both look like an owner and disagree. ${REMEDY}. Several columns go with commas between.`,
    );
  }
  const unlisted = messages.filter(({ thread }) => !thread);
  const hasStrayReplies = groupsOf(unlisted, chosen.name).some((own) => !own.some(isPerson));
  if (chosen.rank > 1 && hasStrayReplies && !(isPersonal(chosen.kind) && namesReplies(chosen.name))) {
    throw new InputError(
      `${path} has several values in its column "${chosen.name}", and does not show which of them each reply was for. ${REMEDY}.`,
    );
  }
  if (!isPersonal(chosen.kind))
    process.emitWarning(`Read a history for each "${chosen.name}" in ${path}. If that is wrong: ${REMEDY}.`);
  return chosen;
}

/**
 * Sets each message's owner, and gives the column that it came from. `given` names that column, or several with commas
 * between. Without it, the column is the one that looks most like an owner.
 */
export function findOwners(
  messages: LoggedMessage[],
  path: string,
  given?: string,
  onlyPeople = false,
): string | undefined {
  const columns = columnsOf(messages);
  const candidates = columns.filter(({ kind }) => !onlyPeople || isPersonal(kind));
  if (onlyPeople && given === undefined && candidates.length === 0) return undefined;
  const names =
    given?.split(",").map((name) => {
      const found = columns.find((column) => isSameColumn(column.name, name));
      if (found) return found.name;
      const known = columns.slice(0, 20).map((column) => column.name);
      throw new InputError(
        `${path} has no column "${name}". Set \`ownerColumn\` to one of ${known.join(", ")}.`,
      );
    }) ?? [chooseColumn(messages, candidates, path)?.name ?? []].flat();
  if (names.length === 0) return undefined;

  const ownerOf = ({ cells }: LoggedMessage): string =>
    names.flatMap((name) => cells.get(name) ?? []).join("/");
  // In a list of messages, the replies belong to the person who wrote the others.
  const named = messages.filter((message) => message.thread && isPerson(message) && ownerOf(message));
  const ownerOfThread = new Map(named.map((message) => [message.thread, ownerOf(message)]));
  for (const message of messages) {
    const { thread, row, role, speaker } = message;
    message.owner = ownerOfThread.get(thread) ?? ownerOf(message);
    if (message.owner === "")
      throw rowError(row, `the owner is missing in "${names}", though other rows have one. Fill it in.`);
    if (!isPerson(message) && speaker === message.owner) message.speaker = role ?? speaker;
  }
  return names.join(",");
}
