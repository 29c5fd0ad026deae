import { describe, expect, it } from "vitest";
import { Shell } from "./shell.js";

const outputOf = async (shell, code) => (await shell.execute(code)).output;

describe("Shell", () => {
  it("keeps variables, and lets a later turn declare them again", async () => {
    const shell = new Shell();
    await shell.execute("const a = 1; let [b] = [2]; class C {}\nfunction f() { return a + b }");
    expect(await shell.execute("const broken = missing()")).toEqual({
      output: "ReferenceError: 'missing' is not defined",
      failed: true,
    });
    const again =
      "const a = 5, broken = 'mended'; class C {}\nconsole.log(f(), broken, { list: new Set([a]) })";
    expect(await shell.execute(again)).toEqual({ output: '7 mended {"list":[5]}', failed: false });
  });

  it("gives what was printed before an error, and reports a syntax error", async () => {
    const shell = new Shell();
    expect(await outputOf(shell, "console.log(1); throw new TypeError('no')")).toBe("1\nTypeError: no");
    expect(await shell.execute("throw undefined")).toEqual({ output: "undefined", failed: true });
    expect(await shell.execute("let (")).toEqual({
      output: expect.stringMatching(/^SyntaxError/),
      failed: true,
    });
  });

  it.each([
    [["mail.search()"], "TypeError: mail.search is not a function"],
    [["function f() { mail.box.all(mail.list()) }", "f()"], "TypeError: mail.box.all is not a function"],
    [["(async () => mail.search())()"], "TypeError: mail.search is not a function"],
    [["mail.search", "[].search()"], "TypeError: not a function"],
    [["console.log(await mail); [].search()"], '{"box":{}}\nTypeError: not a function'],
    [
      ["console.log(typeof mail.search, Object.keys(mail), String(mail))"],
      'undefined ["list","box"] [object Object]',
    ],
  ])("names a function that it was not given, and nothing else, in %j", async (turns, output) => {
    const shell = new Shell({ functions: { "mail.list": () => [], "mail.box.open": () => {} } });
    expect((await Promise.all(turns.map((code) => outputOf(shell, code)))).at(-1)).toBe(output);
  });

  it.each([
    [["let a = 1", "let a; console.log(a)"], "undefined"],
    [["const a = 1", "a = 2"], "TypeError: 'a' is read-only"],
    [["let a = 1", "const a = 2", "a++"], "TypeError: 'a' is read-only"],
    [["const a = 1", "let a = 2; console.log(++a)"], "3"],
    [["const a = 1", "const a = a + 1"], "ReferenceError: a is not initialized"],
    [["function f() {}", "const f = () => {}; console.log(f.name)"], "f"],
    [["try { function f() {} } catch {}", "const f = 1; console.log(f)"], "1"],
    [["let a = 1; var b = 2", "console.log(globalThis.a, globalThis.b)"], "undefined 2"],
    [["const a = 1; for (let i = 0; i < 9e5; i++) a + a + a", "const a = 2; console.log(a)"], "2"],
  ])("declares as JavaScript does in %j", async (turns, output) => {
    const shell = new Shell();
    expect((await Promise.all(turns.map((code) => outputOf(shell, code)))).at(-1)).toBe(output);
  });

  it.each([
    "async function buy() { nope() }; buy()",
    "[1].forEach(async () => { await later(); nope() })",
    "later().then(() => nope())",
    "new Promise(() => nope())",
    "(async (a = nope()) => {})()",
    "(async function* () { nope() })().next()",
    "new (class { async #buy() { nope() } static async /* ( */ a() {} constructor() { this.#buy() } })",
  ])("fails the turn in which nothing handles a rejection: %s", async (code) => {
    const shell = new Shell({ functions: { later: async () => {} } });
    expect(await shell.execute(code)).toEqual({
      output: "ReferenceError: 'nope' is not defined",
      failed: true,
    });
    expect(await shell.execute("console.log(1)")).toEqual({ output: "1", failed: false });
  });

  it("fails the turn that does not await a function which fails", async () => {
    // biome-ignore lint/suspicious/noThenProperty: it stands for a query builder
    const query = () => ({ then: (_, reject) => reject(new Error("No table.")) });
    const shell = new Shell({ functions: { query, pay: () => Promise.reject(new Error("No money.")) } });
    expect(await shell.execute("pay()")).toEqual({ output: "Error: No money.", failed: true });
    expect(await shell.execute("query()")).toEqual({ output: "Error: No table.", failed: true });
    expect(await shell.execute("pay().catch(() => {})")).toEqual({ output: "", failed: false });
  });

  it("ends the wait for a function on the signal, and undoes that turn", async () => {
    const stop = new AbortController();
    const hang = () => new Promise(() => setImmediate(() => stop.abort(new Error("stopped"))));
    const shell = new Shell({ functions: { hang }, limits: { seconds: 1e5 } });
    await shell.execute("let a = 1");
    await expect(shell.execute("a = 2; await hang()", stop)).rejects.toThrow("stopped");
    expect(await outputOf(shell, "console.log(a)")).toBe("1");
  });

  it.each([
    ["an endless loop", "for (;;) try { for (;;); } catch {}", /over 200000 steps/],
    ["endless promises", "const spin = () => Promise.resolve().then(spin); spin()", /steps|memory/],
    ["endless printing", "for (;;) console.log('again')", /steps/],
    ["a hog that a variable holds", "var hog = []; for (;;) hog.push(Array(1e4).fill(0))", /memory/],
    [
      "a hog that hides its error",
      "var hog = []; try { for (;;) hog.push(Array(1e5).fill(0)) } catch {}",
      /memory/,
    ],
    ["one huge allocation", "new ArrayBuffer(2e9)", /memory/],
    ["deep recursion", "(function down() { down() })()", /stack overflow/],
    ["deep recursion in a built-in", "JSON.parse('['.repeat(1e6))", /stack/],
    ["a slow pattern", "/(a+)+$/.test('a'.repeat(60) + 'b')", /steps|seconds/],
    ["a built-in that takes no steps", "Array(2 ** 32 - 1).join('')", /seconds/],
    ["a flood of calls", "for (;;) try { look() } catch {}", /over 1000 API calls/],
    ["a function that hangs", "await hang()", /hang did not answer in 1 seconds/],
    ["a promise that nothing settles", "await new Promise(() => {})", /never comes/],
    ["too much code", "1;".repeat(60_000), /over 100000 characters/],
  ])("fails only the turn with %s", async (name, code, message) => {
    let counted = 0;
    const shell = new Shell({
      functions: {
        count: () => ++counted,
        later: async () => ++counted,
        look() {},
        hang: () => new Promise(() => {}),
      },
      limits: { steps: 200_000, megabytes: 20, seconds: /no steps|hangs/.test(name) ? 1 : 60 },
    });
    const before = await outputOf(
      shell,
      "const kept = [count(), await later(), Math.random()]; console.log(kept)",
    );
    const { output, failed } = await shell.execute(code);
    expect(output).toMatch(message);
    expect(failed).toBe(true);
    expect(await shell.execute("console.log(kept)")).toEqual({ output: before, failed: false });
    expect(counted).toBe(2);
    await shell.close();
  });

  it("leaves nothing for the shell that takes its place", async () => {
    for (const code of [
      "var left = 1",
      "Array.prototype.left = 1; throw Error()",
      "left = {}; left.a = left; await 1",
      "let (",
    ]) {
      const shell = new Shell();
      expect(await outputOf(shell, "console.log(typeof left, [].left)")).toBe("undefined undefined");
      await shell.execute(code);
      await shell.close();
    }
  });

  it("cuts long output, and does not count that as a failure", async () => {
    const shell = new Shell({ limits: { output: 5 } });
    expect(await outputOf(shell, "console.log('12345')")).toBe("12345");
    expect(await outputOf(shell, "console.log('1234🙂')")).toBe("1234… (cut at 5 characters)");
    expect(await shell.execute("console.log('12345'); console.log('x'.repeat(1e6))")).toEqual({
      output: "12345… (cut at 5 characters)",
      failed: false,
    });
  });

  it("has nothing of the host, and no real clock or chance", async () => {
    const probe = `const host = look.constructor("return this")();
      console.log(["process", "require", "fetch", "std", "os", "setTimeout", "performance"].filter((name) => name in host));
      console.log(Date.now(), +new Date(), +new (new Date(5).constructor)(), +new Date(5), Math.random());
      await import("node:fs")`;
    const [first, second] = await Promise.all(
      [1, 2].map(() => outputOf(new Shell({ functions: { look() {} } }), probe)),
    );
    expect(first).toMatch(/^\[\]\n(1735689600000 ){3}5 0\.\d+\n.*could not load module/);
    expect(second).toBe(first);
  });

  it("passes copies to functions, and their errors to the code", async () => {
    const state = { items: [1] };
    const shell = new Shell({
      functions: {
        "box.read": () => state,
        "box.kinds": (...args) => args.map((value) => typeof value),
        "box.open": () => Promise.reject(new Error("It is locked.")),
      },
    });
    await shell.execute("box.read().items.push(2)");
    expect(state.items).toEqual([1]);
    expect(await outputOf(shell, "console.log(box.kinds(undefined, 1))")).toBe('["undefined","number"]');
    expect(await outputOf(shell, "await box.open()")).toBe("Error: It is locked.");
  });

  it("gives late replies in the order of their calls, and turns in the order given", async () => {
    const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms, ms));
    const shell = new Shell({ functions: { wait } });
    const turns = [
      "var seen = []; for (const ms of [20, 1]) wait(ms).then((v) => seen.push(v))",
      "console.log(seen)",
    ];
    expect((await Promise.all(turns.map((code) => outputOf(shell, code))))[1]).toBe("[20,1]");
  });

  it("refuses a name that code cannot call, and a bad limit", () => {
    expect(() => new Shell({ functions: { "send mail"() {} } })).toThrow(/"send mail"/);
    expect(() => new Shell({ limits: { steps: 0 } })).toThrow(/steps/);
  });
});
