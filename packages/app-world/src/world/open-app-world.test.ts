import { expect, it } from "vitest";
import { SPLITS } from "../scenarios/splits.js";
import { findAppTask } from "./app-tasks.js";
import { openAppWorld } from "./open-app-world.js";
import { referenceSolution } from "./reference-solution.js";

async function play(id: string, ...turns: string[]) {
  const world = await openAppWorld(findAppTask(id));
  const results = [];
  for (const code of turns) results.push(await world.execute(code));
  const outcome = await world.check();
  await world.close();
  return { ...outcome, errors: results.filter(({ failed }) => failed) };
}

const solve = (id: string) => referenceSolution(findAppTask(id));
const NO_CREDIT = { success: false, partial: 0, errors: [] };

it.each(Object.values(SPLITS).flat())(
  "$name is solved in the shell, until other data is touched",
  async ({ name }) => {
    const task = findAppTask(`${name}-0-1`);
    const { lookup, skill, call } = referenceSolution(task);
    const world = await openAppWorld(task);
    expect(await world.execute(lookup)).toEqual({ output: expect.stringContaining("login("), failed: false });
    expect(await world.finished()).toBe(false);
    await world.execute(`${skill}\n${call}`);
    expect(await world.check()).toMatchObject({ success: true });
    await world.execute('music.login(password("music")); music.play(1)');
    expect(await world.check()).toMatchObject({ success: false, partial: 0 });
    await world.close();
  },
);

it("takes an answer as a number or as text, and no other answer", async () => {
  const { skill, call } = solve("sumBills-0-1");
  const answer = Number((await play("sumBills-0-1", skill, call)).answer);
  expect(await play("sumBills-0-1", `done(" ${answer} ")`)).toMatchObject({ success: true });
  for (const wrong of [answer + 1, `[${answer}]`, `"${answer} or 7"`, "null"])
    expect(await play("sumBills-0-1", `done(${wrong})`)).toMatchObject(NO_CREDIT);
});

it("gives credit for part of the work, in any order, and none for too much", async () => {
  const { skill, call } = solve("mailCity-0-1");
  const over = (rows: string) => play("mailCity-0-1", skill.replace("of rows", `of ${rows}`), call);
  const [all, one, twice] = [
    await over("rows.reverse()"),
    await over("[rows[0]]"),
    await over("[...rows, rows[0]]"),
  ];
  const count = await play("mailCity-0-1", skill.replace(/for .*/, "return rows.length"), call);
  expect(all.success).toBe(true);
  expect(one).toMatchObject({ success: false, partial: 1 / Number(count.answer) });
  expect(twice).toMatchObject(NO_CREDIT);
});

it("counts a removal in place of a change as damage", async () => {
  const { skill, call } = solve("starNotes-0-1");
  expect(await play("starNotes-0-1", skill.replace("notes.star", "notes.remove"), call)).toMatchObject(
    NO_CREDIT,
  );
});

it("shares no writes, logins or variables between two open worlds of one task", async () => {
  const task = findAppTask("removeMails-0-1");
  const { skill, call } = referenceSolution(task);
  const [first, second] = [await openAppWorld(task), await openAppWorld(task)];
  await first.execute(`${skill}\n${call}`);
  expect((await first.check()).success).toBe(true);
  expect(await second.check()).toEqual({ success: false, partial: 0 });
  expect((await second.execute("mail.list(1)")).output).toContain("Not logged in");
  expect((await second.execute(call)).failed).toBe(true);
  await Promise.all([first.close(), second.close()]);
});

it("hands out copies, so that code cannot write to a row", async () => {
  const { skill, call } = solve("starSong-0-1");
  const direct = skill.replace("music.star(music.find(name).id)", "music.find(name).starred = true");
  expect(await play("starSong-0-1", direct, call)).toMatchObject(NO_CREDIT);
});
