import { MESSAGES } from "../state/words.js";
import { change, drop, mailTo, moneyTo, where } from "./goal-parts.js";
import { type Scenario, scenario } from "./scenario.js";

/** New combinations of the APIs that training uses. */
export const TEST_NORMAL: Scenario[] = [
  scenario({
    name: "starNote",
    says: ["Star the {name} note.", "Put a star on the {name} note."],
    draw: (state, dice) => ({ name: dice.pick(state.notes).name }),
    apps: ["notes"],
    code: "notes.star(notes.find(name).id);",
    goal: (state, { name }) => change(state.notes, { name }, { starred: true }),
  }),
  scenario({
    name: "removeMail",
    says: ["Remove the {name} mail.", "Delete the {name} mail."],
    draw: (state, dice) => ({ name: dice.pick(state.mail).name }),
    apps: ["mail"],
    code: "mail.remove(mail.find(name).id);",
    goal: (state, { name }) => drop(state.mail, { name }),
  }),
  scenario({
    name: "finishTask",
    says: ["Finish the {name} task.", "Mark the {name} task as finished."],
    draw: (state, dice) => ({ name: dice.pick(state.todo).name }),
    apps: ["todo"],
    code: "todo.finish(todo.find(name).id);",
    goal: (state, { name }) => change(state.todo, { name }, { finished: true }),
  }),
  scenario({
    name: "starSongs",
    says: ["Star every {genre} song.", "Put a star on all {genre} songs."],
    draw: (state, dice) => ({ genre: dice.pick(state.music).genre }),
    apps: ["music"],
    scan: ["music", "x.genre == genre"],
    code: "for (const x of rows) music.star(x.id);",
    goal: (state, { genre }) => change(state.music, { genre }, { starred: true }),
  }),
  scenario({
    name: "countItems",
    says: ["How many {color} items are there?", "Count all {color} items."],
    draw: (state, dice) => ({ color: dice.pick(state.shop).color }),
    apps: ["shop"],
    scan: ["shop", "x.color == color"],
    code: "return rows.length;",
    goal: (state, { color }) => where(state.shop, { color }).length,
  }),
  scenario({
    name: "payBills",
    says: ["Pay every {day} bill.", "Settle all {day} bills."],
    draw: (state, dice) => ({ day: dice.pick(state.bank).day }),
    apps: ["bank"],
    scan: ["bank", "x.day == day"],
    code: "for (const x of rows) bank.pay(x.id);",
    goal: (state, { day }) => change(state.bank, { day }, { paid: true }),
  }),
  scenario({
    name: "mailFriend",
    says: ["Mail {friend} the word {text}.", "Send {friend} a mail that says {text}."],
    draw: (state, dice) => ({ friend: dice.pick(state.contacts).name, text: dice.pick(MESSAGES) }),
    apps: ["contacts", "mail"],
    code: "mail.send(contacts.find(friend).email, text);",
    goal: (state, { friend, text }) => mailTo(state, friend, "mail", text),
  }),
  scenario({
    name: "payCity",
    says: [
      "Pay every contact in {city} {amount} dollars.",
      "Send all contacts in {city} {amount} dollars each.",
    ],
    draw: (state, dice) => ({ city: dice.pick(state.contacts).city, amount: dice.between(2, 50) }),
    apps: ["contacts", "bank"],
    scan: ["contacts", "x.city == city"],
    code: "for (const x of rows) bank.send(x.phone, amount);",
    goal: (state, { city, amount }) => {
      for (const { name } of where(state.contacts, { city })) moneyTo(state, name, "transfer", amount);
    },
  }),
];
