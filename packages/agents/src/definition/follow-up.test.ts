import { expect, it } from "vitest";
import { withPreamble } from "./follow-up.js";

it("puts the system message before a new prompt too", async () => {
  const environment = { start: () => "First", step: () => ({ observation: { prompt: "Second" } }) };
  const prefaced = withPreamble(environment, { system: "Be brief.", earlier: [] });
  const messagesFor = (content) => [
    { role: "system", content: "Be brief." },
    { role: "user", content },
  ];
  expect(await prefaced.start()).toEqual({ messages: messagesFor("First") });
  expect(await prefaced.step({})).toEqual({ observation: { prompt: { messages: messagesFor("Second") } } });
});
