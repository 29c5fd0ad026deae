import { describe, expect, it } from "vitest";
import { chainBonuses } from "./chain-bonuses.js";

/** `from` names the earlier tasks whose skills it used. */
const link = (taskId, success, from = [], noCode = false) => ({
  taskId,
  success: Boolean(success),
  noCode,
  used: from.map((writer) => ({ name: "f", taskId: writer })),
});

describe("chainBonuses", () => {
  it.each([
    // r1, r2, u; then R1 and R2 under the skill reward, and under the chain reward
    [0, 0, 0, [0, 0], [0, 0]],
    [0, 0, 1, [0, 0], [0, 0]],
    [0, 1, 0, [0, 1], [0, 1]],
    [0, 1, 1, [0, 2], [0, 1]],
    [1, 0, 0, [1, 0], [1, 0]],
    [1, 0, 1, [1, 0], [1, 0]],
    [1, 1, 0, [1, 1], [2, 2]],
    [1, 1, 1, [2, 2], [2, 2]],
  ])("gives the paper's rewards for r1 = %i, r2 = %i and u = %i", (r1, r2, u, skill, chain) => {
    const links = [link("a", r1), link("b", r2, u ? ["a"] : [])];
    const total = (reward) => chainBonuses(links, reward).map((bonus, k) => bonus + [r1, r2][k]);
    expect(total("skill")).toEqual(skill);
    expect(total("chain")).toEqual(chain);
    expect(total("outcome")).toEqual([r1, r2]);
  });

  it("pays only the task that wrote the skill, and pays a middle one for both", () => {
    expect(chainBonuses([link("a", 1), link("b", 1), link("c", 1, ["b"])], "skill")).toEqual([0, 1, 1]);
    expect(chainBonuses([link("a", 1), link("b", 1, ["a"]), link("c", 1, ["b"])], "skill")).toEqual([
      1, 2, 1,
    ]);
    expect(chainBonuses([link("a", 1), link("b", 0, ["a"]), link("c", 1, ["a"])], "skill")).toEqual([
      1, 0, 1,
    ]);
  });

  it.each(["skill", "chain"])("adds nothing to the penalty for no code, under the %s reward", (reward) => {
    expect(chainBonuses([link("a", 1), link("b", 1, ["a"], true)], reward)).toEqual([0, 0]);
  });
});
