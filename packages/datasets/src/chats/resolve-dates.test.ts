import { expect, onTestFinished, test, vi } from "vitest";
import { resolveDates } from "./resolve-dates.js";

/** A Monday. */
const SAID = "2023-05-08";

test.each([
  ["yesterday", "7 May 2023"],
  ["tomorrow", "9 May 2023"],
  ["two days ago", "6 May 2023"],
  ["last Friday", "5 May 2023"],
  ["last week", "the week before 8 May 2023"],
  ["next month", "June 2023"],
  ["last year", "2022"],
  ["3 years ago", "2020"],
])("says what %s meant", (phrase, meaning) => {
  expect(resolveDates(`It is ${phrase}, you know.`, SAID)).toBe(`It is ${phrase} (${meaning}), you know.`);
});

test.each([
  "I sailed for 3 years.",
  "A few days ago.",
  "At last, this boat!",
  "On 2 May 2021.",
  "Today's news.",
])("leaves %j alone", (text) => expect(resolveDates(text, SAID)).toBe(text));

test.each(["Pacific/Kiritimati", "Pacific/Pago_Pago"])(
  "crosses a year, whatever the clock says in %s",
  (zone) => {
    onTestFinished(() => {
      vi.unstubAllEnvs();
      vi.useRealTimers();
    });
    vi.stubEnv("TZ", zone);
    vi.setSystemTime("2031-07-01T00:00:00Z");
    expect(resolveDates("Yesterday", "2024-01-01")).toBe("Yesterday (31 December 2023)");
  },
);
