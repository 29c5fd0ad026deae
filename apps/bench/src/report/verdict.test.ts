import { expect, it } from "vitest";
import { verdictOn } from "./page/verdict.js";

const run = {
  ...{ settings: { steps: "3" }, plannedSteps: 3, keptStep: 2, evalCommand: "eval it" },
  ...{ steps: { step: [1, 2, 3] }, validations: { step: [0, 2, 3] }, warmStart: {} },
};
const scored = (label, tested) => ({
  label,
  metrics: { f1: [{ type: "all", mean: 0.5 }] },
  tested: { metric: "f1", step: 2, data: "q.csv", before: 0.25, answers: Array(40), ...tested },
});
const by = (low, high) => ({ change: { mean: (low + high) / 2, interval: [low, high] } });

it("says which step was kept, and what it changed on which data", () => {
  expect(verdictOn({ ...run, scores: [scored("train", by(0, 1)), scored("test", by(0.1, 0.4))] })).toEqual({
    tone: "good",
    finding: "Training helped.",
    detail:
      "It kept step 2 of 3, the best on validation. On 40 test questions of q.csv, f1 went from 0.250 untrained to 0.500: a paired change of +0.250 (0.100 to 0.400).",
  });
});

it.each([
  [scored("test", by(-0.1, 0.4)), "No change is shown.", undefined],
  [scored("test", by(-0.4, -0.1)), "Training made it worse.", undefined],
  [scored("test", {}), "Not compared with the untrained model.", "eval it"],
  [scored("test", { ...by(0.1, 0.4), step: 1 }), "The evaluation is of another step.", "eval it"],
  [scored("train", by(0.1, 0.4)), "Evaluated only on what it was trained on.", "eval it"],
])("claims no gain that is not shown: %#", (scores, finding, command) => {
  expect(verdictOn({ ...run, scores: [scores] })).toMatchObject({ finding, command });
});
