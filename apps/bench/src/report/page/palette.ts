import type { Run } from "../report-data.js";

export type ShownRun = Run & { colour: string };

/** Mid tones, which show on a light page and on a dark one. */
const COLOURS = [
  "#3b74e0",
  "#e8822a",
  "#1fa187",
  "#d6457b",
  "#8a63d2",
  "#b39b12",
  "#31a9d6",
  "#a2694a",
  "#6fae3a",
  "#76808f",
];
export const GREY = "#aab2bf";

/** Past the list, hues go on by the golden angle, so that no two runs share one. */
export function colourOf(place: number): string {
  return COLOURS[place] ?? `hsl(${Math.round(place * 137.5) % 360}, 55%, 62%)`;
}
