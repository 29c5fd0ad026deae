import { APP_NAMES, type State } from "./state.js";

const spell = (record: object): string =>
  JSON.stringify(
    record,
    Object.keys(record)
      .filter((field) => field !== "id")
      .sort(),
  );

function facts(state: State): Map<string, string> {
  const found = new Map<string, string>();
  for (const app of APP_NAMES) for (const row of state[app]) found.set(`${app} ${row.name}`, spell(row));
  for (const deed of state.deeds.map(spell)) found.set(deed, `${found.get(deed) ?? ""}|`);
  return found;
}

/**
 * One entry for each row that was added, changed or removed, and for each distinct deed with its tally. Ids and order
 * are left out, since they depend on the order in which the agent worked.
 */
export function changesBetween(start: State, end: State): Set<string> {
  const [before, after] = [facts(start), facts(end)];
  const changed = [...before.keys(), ...after.keys()].filter((key) => before.get(key) !== after.get(key));
  return new Set(changed.map((key) => `${key}: ${after.get(key) ?? "removed"}`));
}
