import { drop, mailTo, named, total, where } from "./goal-parts.js";
import { type Scenario, scenario } from "./scenario.js";

/** New combinations of the APIs that training uses. */
export const DEV: Scenario[] = [
  scenario({
    name: "getPrice",
    says: ["What is the price of the {name} item?", "Tell me the price of the {name} item."],
    draw: (state, dice) => ({ name: dice.pick(state.shop).name }),
    apps: ["shop"],
    code: "return shop.find(name).price;",
    goal: (state, { name }) => named(state.shop, name).price,
  }),
  scenario({
    name: "removeNotes",
    says: ["Remove every {color} note.", "Delete all {color} notes."],
    draw: (state, dice) => ({ color: dice.pick(state.notes).color }),
    apps: ["notes"],
    scan: ["notes", "x.color == color"],
    code: "for (const x of rows) notes.remove(x.id);",
    goal: (state, { color }) => drop(state.notes, { color }),
  }),
  scenario({
    name: "sumItems",
    says: ["What is the total price of all {color} items?", "Add up the price of every {color} item."],
    draw: (state, dice) => ({ color: dice.pick(state.shop).color }),
    apps: ["shop"],
    scan: ["shop", "x.color == color"],
    code: "return rows.reduce((n, x) => n + x.price, 0);",
    goal: (state, { color }) => total(where(state.shop, { color }), "price"),
  }),
  scenario({
    name: "forwardMails",
    says: ["Forward every mail from {from} to {friend}.", "Pass all mails from {from} on to {friend}."],
    draw: (state, dice) => ({ from: dice.pick(state.mail).from, friend: dice.pick(state.contacts).name }),
    apps: ["contacts", "mail"],
    scan: ["mail", "x.from == from"],
    code: "for (const x of rows) mail.forward(x.id, contacts.find(friend).email);",
    goal: (state, { from, friend }) => {
      for (const { name } of where(state.mail, { from })) mailTo(state, friend, "forward", name);
    },
  }),
];
