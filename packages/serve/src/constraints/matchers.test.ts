import { expect, it } from "vitest";
import { smallServer } from "../client.test-util.js";
import { Matchers } from "./matchers.js";

it("gives replies that take a matcher from each other the masks that they have alone", async () => {
  const { policy } = await smallServer();
  const replies = [
    ['start: /[a-c]{3}/ "-" /[0-9]+/ "!"', "abc-42!"],
    ['start: "{" /[a-z ]*/ "}"', "{the cat}"],
    ['start: /[a-c]{3}/ "-" /[0-9]+/ "!"', "cab-7!"],
  ].map(([grammar, text]) => ({ grammar, all: policy.tokenizer.encode(text) }));

  async function masksOf(some) {
    const matchers = new Matchers(policy);
    await matchers.ready();
    const drafts = some.map((reply) => ({ ...reply, tokens: [], masks: [] }));
    for (let at = 0; drafts.some(({ all }) => at <= all.length); at++) {
      for (const draft of drafts.filter(({ all }) => at <= all.length)) {
        draft.masks.push(matchers.maskAfter(draft).join(""));
        draft.tokens.push(draft.all[at]);
      }
    }
    return drafts.map(({ masks }) => masks);
  }

  const together = await masksOf(replies);
  for (const [i, reply] of replies.entries()) {
    expect([together[i]]).toEqual(await masksOf([reply]));
    expect(together[i].map((mask, at) => mask[reply.all[at] ?? policy.tokenizer.endTokens[0]])).not.toContain(
      "0",
    );
  }
});
