import { PAGE_SIZE, type Row, type State, type TableName, type Tables } from "../state/state.js";
import { type Api, api } from "./api.js";

type RowOf<Name extends TableName> = Tables[Name][number];

export interface Table<Name extends TableName> {
  /** The APIs that every app has for reading. */
  reading: Record<"pages" | "list" | "find", Api>;
  remove: Api;
  /** An API that takes an id alone, and sets these fields. */
  setter(does: string, fields: Partial<RowOf<Name>>): Api;
  get(state: State, id: number): RowOf<Name>;
  find(state: State, name: string): RowOf<Name>;
  update(state: State, id: number, fields: Partial<RowOf<Name>>): void;
  insert(state: State, row: Omit<RowOf<Name>, "id">): void;
}

/** What apps have in common, over the table of one. Its errors point to the API `lister`. */
export function table<Name extends TableName>(app: Name, lister = `${app}.list`): Table<Name> {
  const rows = (state: State): Row[] => state[app];
  const refuse = (problem: string): never => {
    throw new Error(`${problem} See ${lister}(page).`);
  };
  const get = (state: State, id: number): RowOf<Name> =>
    (rows(state).find((row) => row.id === id) ?? refuse(`No id ${id}.`)) as RowOf<Name>;
  const find = (state: State, name: string): RowOf<Name> =>
    (rows(state).find((row) => row.name === name) ?? refuse(`No name "${name}".`)) as RowOf<Name>;
  const update: Table<Name>["update"] = (state, id, fields) => void Object.assign(get(state, id), fields);
  return {
    get,
    find,
    update,
    reading: {
      pages: api([], "Gives the page numbers, such as [1, 2, 3].", (state) =>
        Array.from({ length: Math.ceil(rows(state).length / PAGE_SIZE) }, (_, i) => i + 1),
      ),
      list: api(["page"], `Gives up to ${PAGE_SIZE} rows, and none after the last page.`, (state, page) =>
        rows(state).slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE),
      ),
      find: api(["name"], "Gives the row with this name.", find),
    },
    remove: api(["id"], "Removes the row. Later rows move up the pages.", (state, id) => {
      rows(state).splice(rows(state).indexOf(get(state, id)), 1);
    }),
    setter: (does, fields) => api(["id"], does, (state, id) => update(state, id, fields)),
    insert(state, row) {
      const { name } = row as Omit<Row, "id">;
      if (rows(state).some((other) => other.name === name))
        throw new Error(`"${name}" exists. Use another name.`);
      rows(state).push({ id: Math.max(0, ...rows(state).map(({ id }) => id)) + 1, ...row } as Row);
    },
  };
}
