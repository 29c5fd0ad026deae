import { expect, it } from "vitest";
import { search } from "../built-in/search/search.js";
import { agentOfStudy } from "../studies/run-cell.js";
import { resolveOptions } from "./resolve-options.js";

it.each([
  [{}, "grpo"],
  [{ updatesPerStep: 4 }, "sapo"],
  [{ updatesPerStep: 4, objective: "grpo" }, "grpo"],
])("a new run with %j has the objective %s", (given, objective) => {
  expect(resolveOptions(search, given)).toMatchObject({ objective });
});

it("several updates a batch change the objective of no stored run and no study", () => {
  const options = { updatesPerStep: 4 };
  expect(resolveOptions(search, {}, { stored: options, complete: true }).objective).toBe("grpo");
  expect(agentOfStudy({ definition: search }, options).options.objective).toBe("grpo");
});
