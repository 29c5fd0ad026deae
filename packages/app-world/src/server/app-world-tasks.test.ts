import { expect, it } from "vitest";
import { appWorldTasks } from "./app-world-tasks.js";

it("reads the lines of a dataset file", () => {
  expect(appWorldTasks("0a1b2c3_1\r\n\nfff0000_2:tag\n".split("\n"))).toEqual([
    { id: "0a1b2c3_1", scenario: "0a1b2c3", instruction: "" },
    { id: "fff0000_2", scenario: "fff0000", instruction: "" },
  ]);
});

it.each(["abc", "a_b_1", "abc_one", "../abc_1", "abc_1:again"])("refuses %j and says where it is", (id) => {
  expect(() => appWorldTasks(["abc_1", id])).toThrow("AppWorld task id 2");
});
