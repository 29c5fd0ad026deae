export const APP_NAMES = ["mail", "bank", "music", "shop", "notes", "todo", "contacts", "hotels"] as const;
export type AppName = (typeof APP_NAMES)[number];

export const PAGE_SIZE = 5;

/** No two rows of a table have the same name. */
export interface Row {
  id: number;
  name: string;
}

interface StarredRow extends Row {
  starred: boolean;
}

/** Each app lists one table, which has its name. */
export interface Tables {
  mail: (StarredRow & { from: string })[];
  bank: (Row & { day: string; amount: number; paid: boolean })[];
  music: (StarredRow & { genre: string; plays: number })[];
  shop: (StarredRow & { color: string; price: number })[];
  notes: (StarredRow & { color: string; text: string })[];
  todo: (Row & { day: string; minutes: number; finished: boolean })[];
  contacts: (StarredRow & { city: string; age: number; phone: string; email: string })[];
  hotels: (StarredRow & { city: string; price: number; nights: number })[];
}

/** What was sent or bought, which cannot be taken back. */
type Deed =
  | { kind: "mail" | "forward"; email: string; text: string }
  | { kind: "transfer" | "request"; phone: string; amount: number }
  | { kind: "order"; item: string; amount: number };

export interface State extends Tables {
  deeds: Deed[];
  /** The bank balance before anything was paid. */
  readonly funds: number;
  readonly passwords: Readonly<Record<string, string>>;
}

/** Rows are flat and deeds never change, so this is a full copy, at a fraction of `structuredClone`'s cost. */
export function copyState(state: State): State {
  const tables = APP_NAMES.map((app) => [app, state[app].map((row) => ({ ...row }))]);
  return { ...state, ...Object.fromEntries(tables), deeds: [...state.deeds] };
}
