export const APP_NAMES = ["mail", "bank", "music", "shop", "notes", "todo", "contacts", "hotels"] as const;
export type AppName = (typeof APP_NAMES)[number];

/** A generated app keeps its rows under one name, whatever it is called. */
export const TABLE_NAMES = [...APP_NAMES, "generated"] as const;
export type TableName = (typeof TABLE_NAMES)[number];

export const PAGE_SIZE = 5;

/** No two rows of a table have the same name. */
export interface Row {
  id: number;
  name: string;
}

interface StarredRow extends Row {
  starred: boolean;
}

/** A row whose fields are known only as the program runs. */
export type AnyRow = Row & Record<string, string | number | boolean>;

/** Each app lists one table. */
export interface Tables {
  mail: (StarredRow & { from: string })[];
  bank: (Row & { day: string; amount: number; paid: boolean })[];
  music: (StarredRow & { genre: string; plays: number })[];
  shop: (StarredRow & { color: string; price: number })[];
  notes: (StarredRow & { color: string; text: string })[];
  todo: (Row & { day: string; minutes: number; finished: boolean })[];
  contacts: (StarredRow & { city: string; age: number; phone: string; email: string })[];
  hotels: (StarredRow & { city: string; price: number; nights: number })[];
  generated: AnyRow[];
}

/** What was sent or bought, which cannot be taken back. */
type Deed =
  | { kind: "mail" | "forward"; email: string; text: string }
  | { kind: "transfer" | "request"; phone: string; amount: number }
  | { kind: "order"; item: string; amount: number }
  | { kind: "generated"; verb: string; to: string; sent: unknown };

export interface State extends Tables {
  deeds: Deed[];
  /** The bank balance before anything was paid. */
  readonly funds: number;
  readonly passwords: Readonly<Record<string, string>>;
}

/** Rows are flat and deeds never change, so this is a full copy, at a fraction of `structuredClone`'s cost. */
export function copyState(state: State): State {
  const tables = TABLE_NAMES.map((app) => [app, state[app].map((row) => ({ ...row }))]);
  return { ...state, ...Object.fromEntries(tables), deeds: [...state.deeds] };
}
