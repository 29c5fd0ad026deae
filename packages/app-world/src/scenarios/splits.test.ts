import { describe, expect, it } from "vitest";
import { sessionFunctions } from "../apps/session-functions.js";
import { changesBetween } from "../state/changes-between.js";
import { copyState } from "../state/state.js";
import { type Case, drawCases } from "../world/draw-cases.js";
import { judge } from "../world/judge.js";
import { referenceSolution } from "../world/reference-solution.js";
import { SPLITS } from "./splits.js";

/** Runs the code in Node itself, since a shell for each of so many episodes would be slow. */
function play({ start, wanted }: Case, code: string) {
  const state = copyState(start);
  const scope = { done: (answer: unknown) => answer };
  for (const [path, run] of Object.entries(sessionFunctions(state))) {
    const [head, api] = path.split(".");
    scope[head] = api ? { ...scope[head], [api]: run } : run;
  }
  const answer = new Function(...Object.keys(scope), code)(...Object.values(scope));
  return judge(wanted, { changes: changesBetween(start, state), answer });
}

describe.each(Object.values(SPLITS).flat())("$name", (scenario) => {
  it("passes its reference solution over seeds, and neither idling nor the first page alone", () => {
    for (const drawn of [1, 2, 3].flatMap((seed) => drawCases(scenario, seed))) {
      const { skill, call } = referenceSolution(drawn.task);
      const code = `${skill}\nreturn ${call}`;
      expect(play(drawn, code).success).toBe(true);
      expect(play(drawn, "")).toEqual({ success: false, partial: 0 });
      if (scenario.scan) expect(play(drawn, onFirstPage(code)).success).toBe(false);
    }
  });

  it("fails another task's arguments", () => {
    // Not the second task, where starNear's friend happens to live in the same city as the first's.
    const [drawn, , other] = drawCases(scenario, 0);
    const { skill, call } = referenceSolution(other.task);
    expect(play(drawn, `${skill}\ntry { return ${call} } catch {}`).success).toBe(false);
  });
});

/** With no row on that page, the skills that take the cheapest one would throw. */
function onFirstPage(code: string): string {
  return code.replace(/\w+\.pages\(\)/, "[1]").replace("[0].name", "[0]?.name");
}
