import { expect, test } from "vitest";
import { splitWords } from "./split-words.js";

test.each([
  ["What is Zoë’s CAFÉ?", ["zoe", "cafe"]],
  ["cafe\u0301 ﬁsh ２０２３", ["cafe", "fish", "2023"]],
  ["[8 May 2023] self-care\u00a0🙂", ["8", "may", "2023", "self", "care"]],
  ["Москва, हिन्दी", ["москва", "हिन्दी"]],
  ["visit東京2020", ["visit", "東", "京", "2020"]],
  ["❤️ ?!", []],
])("splits %j", (text, words) => {
  expect(splitWords(text)).toEqual(words);
});
