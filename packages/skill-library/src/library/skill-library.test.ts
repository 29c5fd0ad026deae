import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { tempFolder } from "#test-support";
import { SkillLibrary } from "./skill-library.js";

const task = { id: "t2", scenario: "pay", instruction: "Pay Emma 5 dollars" };
const skill = (name, rest = {}) => ({
  name,
  scenario: "pay",
  taskId: "t1",
  instruction: "Pay Omar 9 dollars",
  source: `function ${name}() {}`,
  ...rest,
});
const names = (skills) => skills.map(({ name }) => name);

function libraryOf(skills, retrieval) {
  const library = new SkillLibrary({ retrieval });
  library.add(skills);
  return library;
}

/** A turn that begins with "!" failed. */
async function after(...turns) {
  const session = await libraryOf([skill("pay")]).begin({ task });
  for (const turn of turns) session.record({ code: turn.replace(/^!/, ""), failed: turn.startsWith("!") });
  return session;
}

describe("a skill is used", () => {
  it.each([
    [true, "pay(1)"],
    [true, "!await pay?.(1)"],
    [true, "function twice() { pay(); pay() }"],
    [true, "pay()", "function pay() {}"],
    [false, "// pay(1)"],
    [false, "console.log('pay(1)', `pay(1)`, /pay(1)/)"],
    [false, "bank.pay(1); repay(1); console.log(pay)"],
    [false, "pay(); function pay() {}"],
    [false, "const pay = () => 1; pay()"],
    [false, "var { pay } = bank; pay()"],
    [false, "pay = bank.send; pay()"],
    [false, "[bank.send].map((pay) => pay())"],
    [false, "function pay() {}", "pay()"],
    [false, "!pay(1"],
  ])("%s for %s", async (used, ...turns) => {
    expect(names((await after(...turns)).used)).toEqual(used ? ["pay"] : []);
  });
});

describe("a function is written as a skill", () => {
  it.each([
    [["f"], "function f() {}\nf()"],
    [["f"], "const f = async () => 1, g = 2; const h = () => 1", "const f = async () => 1", "await f()"],
    [["f", "g"], "function g() {}\nfunction f() { g(); f.length }\nfunction h() { h() }\nf()"],
    [["f"], "!function f(x) { x.y }\nf()", "f({})"],
    [[], "function f() {}"],
    [[], "!function f() { throw 1 }\nf()", "console.log(1)"],
    [[], "{ function inner() {}; inner() }"],
    [[], "pay()"],
  ])("%j after %s", async (written, ...turns) => {
    expect(names((await after(...turns)).written)).toEqual(written);
  });

  it("and updates the stored one only once the new version has run", async () => {
    const library = libraryOf([skill("pay"), skill("pay", { scenario: "other" })]);
    library.add((await after("function pay() { 1 }\npay()", "!function pay() { oops }\npay()")).written);
    expect(library.list()).toEqual([
      skill("pay", { scenario: "other" }),
      {
        name: "pay",
        scenario: "pay",
        taskId: "t2",
        instruction: task.instruction,
        source: "function pay() { 1 }",
      },
    ]);
  });
});

describe("retrieval", () => {
  const stored = [
    skill("pay"),
    skill("sing", { scenario: "music", instruction: "Play a song" }),
    skill("tip", { scenario: "tips", instruction: "Pay Emma 5 euros" }),
  ];
  const found = async (retrieval, skills = stored) =>
    names((await libraryOf(skills, retrieval).begin({ task })).skills);

  it("goes by scenario, or finds nothing when it is off", async () => {
    expect(await found({})).toEqual(["pay"]);
    expect(await found({ by: "none" })).toEqual([]);
  });

  it("goes by the Jaccard similarity of 2-grams", async () => {
    // "pay emma" and "emma 5" are shared, of four pairs in all.
    expect(await found({ by: "ngram", grams: "words", threshold: 0.5 })).toEqual(["tip"]);
    expect(await found({ by: "ngram", grams: "words", threshold: 0.51 })).toEqual([]);
    expect(await found({ by: "ngram", threshold: 0.3 })).toEqual(["pay", "tip"]);
  });

  it.each([
    ["Grüße an Zoë", "GRUSSE AN ZOE\u0308", "Send it"],
    ["Compile C++", "compile c++", "Compile C#"],
    ["किताब दो", "किताब दो!", "कुतुब दे"],
  ])("the 2-grams of %s are those of %s, and not of %s", async (instruction, same, other) => {
    const skills = [skill("same", { instruction: same }), skill("other", { instruction: other })];
    const library = libraryOf(skills, { by: "ngram", threshold: 1 });
    expect(names((await library.begin({ task: { ...task, instruction } })).skills)).toEqual(["same"]);
  });

  it("embeds a skill's instruction or its source, each once", async () => {
    const embedded = [];
    const encoder = {
      embed: async ({ texts, kind }) => {
        embedded.push(...texts.map((text) => `${kind}: ${text}`));
        return texts.map((text) => Float32Array.from(/dollars|sing/.test(text) ? [1, 0] : [0.6, 0.8]));
      },
    };
    expect(await found({ by: "query-embedding", encoder })).toEqual(["pay"]);
    const library = libraryOf(stored, { by: "skill-embedding", encoder, topK: 2 });
    await library.begin({ task });
    expect(names((await library.begin({ task })).skills)).toEqual(["sing", "tip"]);
    expect(embedded.filter((text) => text.startsWith("passage"))).toEqual(
      stored.map(({ source }) => `passage: ${source}`),
    );
    expect(() => new SkillLibrary({ retrieval: { by: "skill-embedding" } })).toThrow(/needs an encoder/);
  });

  it("goes by a skill's name and its instruction together, and leaves out one far behind the best", async () => {
    const places = {
      "pay friend": [1, 0, 0],
      "Pay Bo.": [0, 1, 0],
      tip: [0, 1, 0],
      "Wire it.": [0.8, 0.6, 0],
      "Sing.": [0, 0, 1],
    };
    const encoder = { embed: async ({ texts }) => texts.map((text) => Float32Array.from(places[text])) };
    const skills = ["payFriend", "tip"].map((name) => skill(name, { instruction: "Pay Bo." }));
    const library = libraryOf(skills, { by: "meaning", encoder });
    const shown = async (instruction) =>
      names((await library.begin({ task: { ...task, instruction } })).skills);
    // The cosines are 0.99 and 0.6, and then both 0.
    expect([await shown("Wire it."), await shown("Sing.")]).toEqual([["payFriend"], []]);
  });

  it.each([
    ["Wire Hana $20.50 if I can.", "Wire if I can."],
    [" Tell Émile's 3 friends", "Tell friends"],
  ])("finds a skill by what %j says without its names and numbers", async (instruction, plain) => {
    const places = { "pay friend": [1, 0], "Pay Bo.": [1, 0], [plain]: [1, 0], [instruction]: [0, 1] };
    const encoder = { embed: async ({ texts }) => texts.map((text) => Float32Array.from(places[text])) };
    const shownAbove = async (threshold) => {
      const skills = [skill("payFriend", { instruction: "Pay Bo." })];
      const library = libraryOf(skills, { by: "meaning", encoder, threshold });
      return names((await library.begin({ task: { ...task, instruction } })).skills);
    };
    // Halfway between the two, the cosine is 0.707.
    expect([await shownAbove(0.7), await shownAbove(0.71)]).toEqual([["payFriend"], []]);
  });

  it("gives a name once, with the skills that it calls", async () => {
    const skills = [
      skill("log", { instruction: "?", source: "function log() { now() }" }),
      skill("now", { instruction: "?" }),
      skill("pay", { scenario: "older" }),
      skill("pay", { source: "function pay() { log(); pay() }" }),
    ];
    expect(await found({ by: "ngram", threshold: 0.3 }, skills)).toEqual(["pay", "log", "now"]);
  });
});

describe("the file", () => {
  it("can be read by a person, and opens whole after an editor adds a BOM and CRLF", async () => {
    const path = join(await tempFolder(), "new", "skills.json");
    const library = libraryOf([skill("pay", { source: "function pay() {\n  return 'é';\n}" }), skill("tip")]);
    await library.save({ path });
    const text = await readFile(path, "utf8");
    expect(JSON.parse(text)).toMatchObject({
      version: 1,
      skills: [{ source: ["function pay() {", "  return 'é';", "}"] }, {}],
    });
    await writeFile(path, `\uFEFF${text.replaceAll("\n", "\r\n")}`);
    expect((await SkillLibrary.load({ path })).list()).toEqual(library.list());
  });

  it("gives back skills of any text", async () => {
    const path = join(tempFolder(), "skills.json");
    const text = fc.string({ unit: fc.oneof(fc.constantFrom("\n", "\r"), fc.string({ unit: "binary" })) });
    const property = fc.asyncProperty(text, text, text, async (name, instruction, source) => {
      const library = libraryOf([skill(name, { instruction, source })]);
      await library.save({ path });
      expect((await SkillLibrary.load({ path })).list()).toEqual(library.list());
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  it.each([
    ['{"version": 2}', /format 2.*Upgrade/],
    ['{"version": 1, "language": "python", "skills": []}', /in python, not js/],
    ['{"version": 1, "language": "js", "skills": [{"name": "a"}]}', /skills\[0\]\.source/],
    ['{"version": 1,', /skills\.json is damaged/],
  ])("%s is refused", async (text, message) => {
    const path = join(await tempFolder(), "skills.json");
    await writeFile(path, text);
    await expect(SkillLibrary.load({ path })).rejects.toThrow(message);
  });
});
