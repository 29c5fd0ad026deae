import { expect, it } from "vitest";
import { managerAgent } from "./manager-agent.js";

const turns = ["My pet is a gecko.", "Please forget my pet."].map((text, i) => ({
  id: `t${i}`,
  speaker: "Ada",
  text,
  session: 1,
}));
const task = {
  id: "q",
  question: "What pet has Ada?",
  answer: "Not mentioned",
  type: "",
  evidence: ["t0", "t1"],
  unanswerable: true,
  turns,
};

it.each([
  ["delete 1", true, 1],
  ["update 1", true, 0.5],
  ["add", true, 0],
  ["nothing", true, 0],
  ["delete 1", undefined, 1],
  ["delete 1", false, 0],
])(
  "after a request to forget, %j earns by the bank and not by a reader that never declines, if %s",
  async (text, payForgetting, f1) => {
    const environment = managerAgent({ reader: async () => "a gecko", payForgetting }).environment(task);
    await environment.start();
    await environment.step({ text: "add" });
    expect((await environment.step({ text })).rewards).toEqual({ f1 });
  },
);
