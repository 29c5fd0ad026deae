import { expect, test } from "vitest";
import type { Dataset, Question } from "./dataset.js";
import { inputError } from "./fixtures/input-error.js";
import { LOCOMO_TEXT } from "./fixtures/locomo.js";
import { parseLocomo } from "./parse-locomo.js";
import { splitByConversation } from "./split-by-conversation.js";

function datasetOf(...ids: string[]): Dataset {
  const [sample] = JSON.parse(LOCOMO_TEXT);
  return parseLocomo(
    ids.map((sample_id) => ({ ...sample, sample_id })),
    "locomo.json",
  );
}

test("takes the first conversation, the second and the rest, without adversarial questions", () => {
  const { train, validation, test } = splitByConversation(datasetOf("d", "c", "b", "a"));
  const ids = (questions: Question[]): string => questions.map(({ id }) => id).join(" ");
  expect(ids(train)).toBe("d:0 d:1 d:2 d:3");
  expect(ids(validation)).toBe("c:0 c:1 c:2 c:3");
  expect(ids(test)).toBe("b:0 b:1 b:2 b:3 a:0 a:1 a:2 a:3");
});

test("gives the remedy when there are too few conversations", () => {
  expect(() => splitByConversation(datasetOf("a", "b"))).toThrow(
    inputError("has 2. Train with --eval-every 0, or evaluate with --split all"),
  );
});
