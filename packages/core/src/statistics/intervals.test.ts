import fc from "fast-check";
import { expect, test } from "vitest";
import { changeInterval, crossedInterval, meanInterval, shareInterval } from "./intervals.js";

// From scipy 1.17.1: scipy.stats.t.ppf(0.975, degrees).
test.each([
  [1, 12.706204736174694],
  [2, 4.302652729749462],
  [3, 3.1824463052837078],
  [9, 2.262157162798205],
  [30, 2.0422724563012378],
  [1000, 1.9623390808264083],
  [50000, 1.9600114310936798],
])("t with %i degrees of freedom is scipy's %f", (degrees, t) => {
  // One 1 among zeros has a standard error that equals its mean.
  const { mean, interval } = meanInterval([1, ...Array(degrees).fill(0)]);
  expect(interval[1] / mean - 1).toBeCloseTo(t, 6);
});

test("gives the mean plus and minus t standard errors, not clamped", () => {
  // The deviation is 0.5, so the standard error is 0.25, and 3.1824 of them make 0.7956.
  expect(meanInterval([1, 0, 0, 0])).toEqual({
    mean: 0.25,
    interval: [expect.closeTo(-0.5456, 4), expect.closeTo(1.0456, 4)],
  });
});

test("claims nothing from one value, and refuses none", () => {
  expect(meanInterval([0.5])).toEqual({ mean: 0.5, interval: [-Infinity, Infinity] });
  expect(() => meanInterval([])).toThrow(RangeError);
});

test("moves with a shift and a change of sign", () => {
  const numbers = fc.integer({ min: -1000, max: 1000 });
  fc.assert(
    fc.property(fc.array(numbers, { minLength: 2 }), numbers, (values, shift) => {
      const [low, high] = meanInterval(values).interval;
      const { interval } = meanInterval(values.map((value) => shift - value));
      expect(interval).toEqual([expect.closeTo(shift - high, 6), expect.closeTo(shift - low, 6)]);
    }),
    { seed: 1 },
  );
});

const near = (...ends) => ends.map((end) => expect.closeTo(end, 4));

// From scipy: binomtest(right, count).proportion_ci(method="wilson").
test.each([
  [0, 3, 0, 0.5615],
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("%i right of %i has Wilson's interval", (right, count, low, high) => {
  const row = Array.from({ length: count }, (_, i) => Number(i < right));
  expect(shareInterval([row]).interval).toEqual(near(low, high));
  expect(shareInterval([row, row]).interval).toEqual(near(low, high));
  expect(shareInterval([row.map((hit) => 1 - hit)]).interval).toEqual(near(1 - high, 1 - low));
});

test("other shares keep the t interval, and seeds that disagree widen any", () => {
  expect(shareInterval([[0.4, 0.5, 0.6]])).toEqual(crossedInterval([[0.4, 0.5, 0.6]]));
  expect(shareInterval([Array(99).fill(0), Array(99).fill(1)]).interval).toEqual([0, 1]);
});

test("three questions that change alike show nothing", () => {
  const [wrong, right] = [0, 1].map((score) => [[score, score, score]]);
  expect(changeInterval(wrong, wrong).interval).toEqual(near(-0.5615, 0.5615));
  expect(changeInterval(wrong, right).interval).toEqual(near(1 - 2 * 0.5615, 1));
});

test("a change in scores from 0 to 1 stays within 1 either way, and one in other scores need not", () => {
  expect(changeInterval([[0, 0, 0]], [[1, 0, 0]]).interval).toEqual([-1, 1]);
  expect(changeInterval([[0, 0, 0]], [[2, 0, 0]])).toEqual(crossedInterval([[2, 0, 0]]));
  expect(changeInterval([[0, 0, 0]], [[0.1, 0, 0]])).toEqual(crossedInterval([[0.1, 0, 0]]));
});
