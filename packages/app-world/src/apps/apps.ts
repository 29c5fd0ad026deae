import type { AppName, State } from "../state/state.js";
import { type App, api } from "./api.js";
import { balance, requireFunds } from "./money.js";
import { table } from "./table.js";

const mail = table("mail");
const bank = table("bank");
const music = table("music");
const shop = table("shop");
const notes = table("notes");
const todo = table("todo");
const contacts = table("contacts");
const hotels = table("hotels");

const STAR = ["Stars the row.", { starred: true }] as const;

export function knownContact(state: State, field: "email" | "phone", value: string): string {
  if (state.contacts.some((contact) => contact[field] === value)) return value;
  throw new Error(`Unknown ${field}. Use contacts.find(name).${field}.`);
}

/** Every app also has `login`, which belongs to the session. */
export const APPS: Record<AppName, App> = {
  mail: {
    rows: "mails: id name from starred",
    apis: {
      ...mail.reading,
      star: mail.setter(...STAR),
      remove: mail.remove,
      send: api(["email", "text"], "Sends a new mail.", (state, email, text) => {
        state.deeds.push({ kind: "mail", email: knownContact(state, "email", email), text });
      }),
      forward: api(["id", "email"], "Forwards the mail.", (state, id, email) => {
        const text = mail.get(state, id).name;
        state.deeds.push({ kind: "forward", email: knownContact(state, "email", email), text });
      }),
    },
  },
  bank: {
    rows: "bills: id name day amount paid",
    apis: {
      ...bank.reading,
      balance: api([], "Gives the dollars left.", balance),
      pay: api(["id"], "Pays the bill.", (state, id) => {
        const bill = bank.get(state, id);
        if (bill.paid) throw new Error("Already paid. Skip this bill.");
        requireFunds(state, bill.amount);
        bill.paid = true;
      }),
      send: api(["phone", "amount"], "Sends dollars to a contact.", (state, phone, amount) => {
        requireFunds(state, amount);
        state.deeds.push({ kind: "transfer", phone: knownContact(state, "phone", phone), amount });
      }),
      request: api(["phone", "amount"], "Asks a contact for dollars.", (state, phone, amount) => {
        state.deeds.push({ kind: "request", phone: knownContact(state, "phone", phone), amount });
      }),
    },
  },
  music: {
    rows: "songs: id name genre plays starred",
    apis: {
      ...music.reading,
      star: music.setter(...STAR),
      remove: music.remove,
      play: api(["id"], "Plays the song once.", (state, id) => {
        music.get(state, id).plays += 1;
      }),
    },
  },
  shop: {
    rows: "items: id name color price starred",
    apis: {
      ...shop.reading,
      star: shop.setter(...STAR),
      buy: api(["id", "count"], "Buys the item, out of the bank balance.", (state, id, count) => {
        const { name, price } = shop.get(state, id);
        requireFunds(state, price * count);
        // Each unit is recorded as its own order, so that buying one at a time gives the same state as buying
        // all at once.
        for (let unit = 0; unit < count; unit++)
          state.deeds.push({ kind: "order", item: name, amount: price });
      }),
    },
  },
  notes: {
    rows: "notes: id name color text starred",
    apis: {
      ...notes.reading,
      star: notes.setter(...STAR),
      remove: notes.remove,
      add: api(["name", "text"], "Adds a white note.", (state, name, text) =>
        notes.insert(state, { name, color: "white", text, starred: false }),
      ),
      edit: api(["id", "text"], "Replaces the text.", (state, id, text) => notes.update(state, id, { text })),
    },
  },
  todo: {
    rows: "tasks: id name day minutes finished",
    apis: {
      ...todo.reading,
      finish: todo.setter("Marks the task as finished.", { finished: true }),
      remove: todo.remove,
      add: api(["name", "day"], "Adds a task of 30 minutes.", (state, name, day) =>
        todo.insert(state, { name, day, minutes: 30, finished: false }),
      ),
      move: api(["id", "day"], "Changes the day.", (state, id, day) => todo.update(state, id, { day })),
    },
  },
  contacts: {
    rows: "contacts: id name city age phone email starred",
    apis: {
      ...contacts.reading,
      star: contacts.setter(...STAR),
      remove: contacts.remove,
      move: api(["id", "city"], "Changes the city.", (state, id, city) =>
        contacts.update(state, id, { city }),
      ),
    },
  },
  hotels: {
    rows: "hotels: id name city price nights starred",
    apis: {
      ...hotels.reading,
      star: hotels.setter(...STAR),
      book: api(["id", "nights"], "Books the hotel, in place of any booking there.", (state, id, nights) =>
        hotels.update(state, id, { nights }),
      ),
      cancel: hotels.setter("Cancels any booking: nights becomes 0.", { nights: 0 }),
    },
  },
};
