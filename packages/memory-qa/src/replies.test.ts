import fc from "fast-check";
import { expect, test } from "vitest";
import { FORMS } from "./answer/answer-forms.js";
import { readOperation, writeOperation } from "./manager/operation.js";

const joined = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces) });
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 150 });

test("each form reads back any answer that it writes, as one line", () => {
  check(joined("a", "é", " ", "\n", "<", ">", "$&"), fc.array(fc.nat(9)), (answer, useful) => {
    const line = answer.trim().split(/\s+/).join(" ");
    expect(FORMS.short.read(FORMS.short.write(answer, useful))).toEqual({ answer: line });
    expect(FORMS.steps.read(FORMS.steps.write(answer, useful))).toEqual({ answer: line, format: 0.2 });
  });
});

test("no heap of tags earns more than the whole bonus", () => {
  const tags = ["selected_memories", "reasoning", "answer"].flatMap((tag) => [`<${tag}>`, `</${tag}>`]);
  check(joined(...tags, "a", "\n"), (reply) => {
    const { answer, format } = FORMS.steps.read(reply);
    expect(reply).toContain(answer);
    expect([0, 0.05, 0.1, 0.15, 0.2]).toContain(Number(format.toFixed(6)));
  });
});

test("an operation is read back if its memory was shown, and no reply names another", () => {
  check(fc.constantFrom("update", "delete"), fc.nat(12), fc.nat(12), (kind, place, shown) => {
    const operation = { kind, place };
    expect(readOperation(writeOperation(operation), shown)).toEqual(place < shown ? operation : undefined);
  });
  const verb = fc.constantFrom("add", "UPDATE ", "delete ", "nothing");
  check(verb, joined("0", "1", "9", " ", ":", "-", ".", "a", "\n"), (start, rest) => {
    expect([undefined, 0, 1, 2]).toContain(readOperation(start + rest, 3)?.place);
  });
});
