import { DAYS, MESSAGES, TOPICS } from "../state/words.js";
import { change, cheapest, drop, mailTo, moneyTo, named, total, where } from "./goal-parts.js";
import { type Scenario, scenario } from "./scenario.js";

export const TRAIN: Scenario[] = [
  scenario({
    name: "starSong",
    says: ["Star the {name} song.", "Put a star on the {name} song."],
    draw: (state, dice) => ({ name: dice.pick(state.music).name }),
    apps: ["music"],
    code: "music.star(music.find(name).id);",
    goal: (state, { name }) => change(state.music, { name }, { starred: true }),
  }),
  scenario({
    name: "removeNote",
    says: ["Remove the {name} note.", "Delete the {name} note."],
    draw: (state, dice) => ({ name: dice.pick(state.notes).name }),
    apps: ["notes"],
    code: "notes.remove(notes.find(name).id);",
    goal: (state, { name }) => drop(state.notes, { name }),
  }),
  scenario({
    name: "moveTask",
    says: ["Move the {name} task to {day}.", "Change the day of the {name} task to {day}."],
    draw: (state, dice) => ({ name: dice.pick(state.todo).name, day: dice.pick(DAYS) }),
    apps: ["todo"],
    code: "todo.move(todo.find(name).id, day);",
    goal: (state, { name, day }) => change(state.todo, { name }, { day }),
  }),
  scenario({
    name: "payBill",
    says: ["Pay the {name} bill.", "Settle the {name} bill."],
    draw: (state, dice) => ({ name: dice.pick(state.bank).name }),
    apps: ["bank"],
    code: "bank.pay(bank.find(name).id);",
    goal: (state, { name }) => change(state.bank, { name }, { paid: true }),
  }),
  scenario({
    name: "buyItem",
    says: ["Buy the {name} item {count} times.", "Order the {name} item {count} times."],
    draw: (state, dice) => ({ name: dice.pick(state.shop).name, count: dice.between(2, 9) }),
    apps: ["shop"],
    code: "shop.buy(shop.find(name).id, count);",
    goal: (state, { name, count }) => {
      const amount = named(state.shop, name).price;
      state.deeds = Array.from({ length: count }, () => ({ kind: "order", item: name, amount }));
    },
  }),
  scenario({
    name: "getAge",
    says: ["What is the age of the contact {name}?", "Tell me the age of the contact {name}."],
    draw: (state, dice) => ({ name: dice.pick(state.contacts).name }),
    apps: ["contacts"],
    code: "return contacts.find(name).age;",
    goal: (state, { name }) => named(state.contacts, name).age,
  }),
  scenario({
    name: "removeMails",
    says: ["Remove every mail from {from}.", "Delete all mails from {from}."],
    draw: (state, dice) => ({ from: dice.pick(state.mail).from }),
    apps: ["mail"],
    scan: ["mail", "x.from == from"],
    code: "for (const x of rows) mail.remove(x.id);",
    goal: (state, { from }) => drop(state.mail, { from }),
  }),
  scenario({
    name: "countSongs",
    says: ["How many {genre} songs are there?", "Count all {genre} songs."],
    draw: (state, dice) => ({ genre: dice.pick(state.music).genre }),
    apps: ["music"],
    scan: ["music", "x.genre == genre"],
    code: "return rows.length;",
    goal: (state, { genre }) => where(state.music, { genre }).length,
  }),
  scenario({
    name: "sumBills",
    says: ["What is the total amount of all {day} bills?", "Add up the amount of every {day} bill."],
    draw: (state, dice) => ({ day: dice.pick(state.bank).day }),
    apps: ["bank"],
    scan: ["bank", "x.day == day"],
    code: "return rows.reduce((n, x) => n + x.amount, 0);",
    goal: (state, { day }) => total(where(state.bank, { day }), "amount"),
  }),
  scenario({
    name: "starNotes",
    says: ["Star every {color} note.", "Put a star on all {color} notes."],
    draw: (state, dice) => ({ color: dice.pick(state.notes).color }),
    apps: ["notes"],
    scan: ["notes", "x.color == color"],
    code: "for (const x of rows) notes.star(x.id);",
    goal: (state, { color }) => change(state.notes, { color }, { starred: true }),
  }),
  scenario({
    name: "cheapestItem",
    says: ["What is the cheapest {color} item?", "Name the {color} item with the lowest price."],
    draw: (state, dice) => ({ color: dice.pick(state.shop).color }),
    apps: ["shop"],
    scan: ["shop", "x.color == color"],
    code: "return rows.sort((a, b) => a.price - b.price)[0].name;",
    goal: (state, { color }) => cheapest(where(state.shop, { color }))?.name,
  }),
  scenario({
    name: "finishTasks",
    says: ["Finish every {day} task.", "Mark all {day} tasks as finished."],
    draw: (state, dice) => ({ day: dice.pick(state.todo).day }),
    apps: ["todo"],
    scan: ["todo", "x.day == day"],
    code: "for (const x of rows) todo.finish(x.id);",
    goal: (state, { day }) => change(state.todo, { day }, { finished: true }),
  }),
  scenario({
    name: "payFriend",
    says: ["Pay {friend} {amount} dollars.", "Send {friend} {amount} dollars."],
    draw: (state, dice) => ({ friend: dice.pick(state.contacts).name, amount: dice.between(2, 50) }),
    apps: ["contacts", "bank"],
    code: "bank.send(contacts.find(friend).phone, amount);",
    goal: (state, { friend, amount }) => moneyTo(state, friend, "transfer", amount),
  }),
  scenario({
    name: "forwardMail",
    says: ["Forward the {name} mail to {friend}.", "Pass the {name} mail on to {friend}."],
    draw: (state, dice) => ({ name: dice.pick(state.mail).name, friend: dice.pick(state.contacts).name }),
    apps: ["contacts", "mail"],
    code: "mail.forward(mail.find(name).id, contacts.find(friend).email);",
    goal: (state, { name, friend }) => mailTo(state, friend, "forward", name),
  }),
  scenario({
    name: "mailCity",
    says: [
      "Mail every contact in {city} the word {text}.",
      "Send all contacts in {city} a mail that says {text}.",
    ],
    draw: (state, dice) => ({ city: dice.pick(state.contacts).city, text: dice.pick(MESSAGES) }),
    apps: ["contacts", "mail"],
    scan: ["contacts", "x.city == city"],
    code: "for (const x of rows) mail.send(x.email, text);",
    goal: (state, { city, text }) => {
      for (const { name } of where(state.contacts, { city })) mailTo(state, name, "mail", text);
    },
  }),
  scenario({
    name: "noteTasks",
    says: [
      "Write the number of {day} tasks in a new {name} note.",
      "Count all {day} tasks into a new {name} note.",
    ],
    draw: (state, dice) => ({
      day: dice.pick(state.todo).day,
      name: dice.pick(TOPICS.filter((topic) => !named(state.notes, topic))),
    }),
    apps: ["todo", "notes"],
    scan: ["todo", "x.day == day"],
    code: "notes.add(name, rows.length);",
    goal: (state, { day, name }) => {
      const text = String(where(state.todo, { day }).length);
      state.notes.push({ id: 0, name, color: "white", text, starred: false });
    },
  }),
];
