import { expect, it } from "vitest";
import { namesIn } from "./names.js";

it.each([
  ["Its twin is Port of Belby. It sells salt.", ["Port of Belby"]],
  ["Where is Arvik's twin? Old Belby lies near Arvik and Århus.", ["Arvik", "Old Belby", "Århus"]],
  ["who sells salt", []],
])("finds in %j the names %j", (text, names) => {
  expect(namesIn(text)).toEqual(names);
});
