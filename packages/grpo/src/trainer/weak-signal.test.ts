import { expect, it } from "vitest";
import { weakSignalWarner } from "./weak-signal.js";

const times = (count, share) => new Array(count).fill(share);

it.each([
  [times(40, 1), [expect.stringMatching(/^For 5 steps every group/)]],
  [times(40, 0.8), [expect.stringMatching(/^Over 20 steps, 80% of the groups/)]],
  [times(19, 0.8), []],
  [times(40, 0.7), []],
  [[...times(4, 1), 0, ...times(4, 1)], []],
])("of steps whose shares of tied groups are %j, warns %j", (shares, expected) => {
  const warnings = [];
  const watch = weakSignalWarner({ steps: 100 }, (message) => warnings.push(message));
  for (const noSignalShare of shares) watch({ noSignalShare });
  expect(warnings).toEqual(expected);
});
