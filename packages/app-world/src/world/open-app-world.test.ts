import { describe, expect, it } from "vitest";
import { SPLITS } from "../scenarios/splits.js";
import { findAppTask } from "./app-tasks.js";
import { openAppWorld } from "./open-app-world.js";
import { referenceSolution } from "./reference-solution.js";

async function play(id: string, ...turns: string[]) {
  const world = await openAppWorld(findAppTask(id));
  const results = [];
  for (const code of turns) results.push(await world.execute(code));
  const outcome = { finished: await world.finished(), ...(await world.check()) };
  await world.close();
  return { ...outcome, errors: results.filter(({ failed }) => failed), output: results.at(-1)?.output };
}

const solve = (id: string) => referenceSolution(findAppTask(id));
const NO_CREDIT = { success: false, partial: 0, errors: [] };
const DAMAGE = 'music.login(password("music")); music.play(1)';

describe.each(Object.values(SPLITS).flat())("$name", ({ name, scan }) => {
  const id = `${name}-0-1`;

  it("is solved by its reference solution, and not by doing nothing", async () => {
    for (const other of [id, `${name}-1-2`, `${name}-2-3`]) {
      const { lookup, skill, call } = solve(other);
      expect(await play(other, lookup, `${skill}\n${call}`)).toMatchObject({
        success: true,
        finished: true,
        errors: [],
      });
    }
    expect(await play(id, "done()")).toMatchObject(NO_CREDIT);
  });

  it("fails on collateral damage, another task's arguments, or the first page alone", async () => {
    const { skill, call } = solve(id);
    expect(await play(id, DAMAGE, skill, call)).toMatchObject(NO_CREDIT);
    // Not task 2, where starNear's friend happens to live in the same city as task 1's.
    expect(await play(id, skill, solve(`${name}-0-3`).call)).toMatchObject({ success: false });
    if (scan)
      expect(await play(id, skill.replace(/\w+\.pages\(\)/, "[1]"), call)).toMatchObject({ success: false });
  });
});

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
