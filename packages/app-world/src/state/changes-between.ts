import { type Row, type State, TABLE_NAMES } from "./state.js";

type Fields = Record<string, unknown>;

const spell = (record: object): string =>
  JSON.stringify(
    Object.entries(record)
      .filter(([field]) => field !== "id")
      .sort(),
  );

function same(a: object, b: object): boolean {
  for (const field in a) if (field !== "id" && (a as Fields)[field] !== (b as Fields)[field]) return false;
  return true;
}

/**
 * One entry for each row that was added, changed or removed, and for each new deed. Ids and order are left out, since
 * they depend on the order in which the agent worked.
 */
export function changesBetween(start: State, end: State): Set<string> {
  const changes = new Set<string>();
  for (const app of TABLE_NAMES) {
    const unseen = new Map<string, Row>(start[app].map((row) => [row.name, row]));
    for (const row of end[app]) {
      const before = unseen.get(row.name);
      if (!before || !same(before, row)) changes.add(`${app} ${spell(row)}`);
      unseen.delete(row.name);
    }
    for (const name of unseen.keys()) changes.add(`${app} lost ${name}`);
  }
  const times = new Map<string, number>();
  for (const deed of end.deeds.slice(start.deeds.length).map(spell)) {
    times.set(deed, (times.get(deed) ?? 0) + 1);
    changes.add(`${deed} ${times.get(deed)}`);
  }
  return changes;
}
