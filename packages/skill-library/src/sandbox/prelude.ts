/**
 * Runs inside each new engine. It is given the host's one function, the names to expose and the output
 * limit, and gives the host `settle`, for a call's late reply, and `flush`, for a turn's output.
 * `$shell$` serves the code that `rewriteTurn` adds.
 */
export const PRELUDE = `(callHost, names, mostOutput) => {
  const { parse, stringify } = JSON;
  let output = "";
  const waiting = [];

  const plain = (_, value) =>
    typeof value === "bigint" ? String(value) : value instanceof Set || value instanceof Map ? [...value] : value;
  const show = (value) => {
    if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
    if (value instanceof Promise) return "Promise (use await)";
    try { return stringify(value, plain); } catch { return "[object]"; }
  };
  const log = (...values) => {
    if (output.length <= mostOutput + 1) output += values.map(show).join(" ").slice(0, mostOutput + 1) + "\\n";
  };
  globalThis.console = { log, info: log, warn: log, error: log };

  // Whatever handles a promise, \`await\` too, first reads its constructor.
  const [Real, { then }, { defineProperty }] = [Promise, Promise.prototype, Object];
  const [handled, watched] = [new WeakSet(), new WeakSet()];
  let rejections = [];
  let ownRead = false;
  const unseen = (work) => {
    ownRead = true;
    try { return work(); } finally { ownRead = false; }
  };
  defineProperty(Real.prototype, "constructor", {
    get() {
      if (!ownRead) handled.add(this);
      return Real;
    },
  });
  const watch = (promise) => {
    if (!(promise instanceof Real) || watched.has(promise)) return promise;
    watched.add(promise);
    unseen(() => then.call(promise, undefined, (reason) => rejections.push([promise, reason])));
    return promise;
  };
  const { resolve } = Real;
  Real.resolve = function (value) { return unseen(() => resolve.call(this, value)); };
  for (const [owner, names] of [
    [Real, ["resolve", "reject", "all", "allSettled", "any", "race", "try", "withResolvers"]],
    [Real.prototype, ["then"]],
    [Object.getPrototypeOf(async function* () {}).prototype, ["next", "return", "throw"]],
  ]) for (const name of names) {
    const make = owner[name];
    owner[name] = function (...args) {
      const made = make.apply(this, args);
      watch(name === "withResolvers" ? made.promise : made);
      return made;
    };
  }

  const lexical = new Set();
  const declare = (name, kind, read, write) => {
    const wasLexical = lexical.delete(name);
    if (kind === "lexical") lexical.add(name);
    if (kind === "var") {
      if (wasLexical || !(name in globalThis))
        defineProperty(globalThis, name, { value: undefined, writable: true, configurable: true, enumerable: true });
      return;
    }
    const underItsName = (access) => (given) => {
      try {
        const value = access(given);
        if (typeof value === "function" && value.name?.startsWith?.(name + "$turn"))
          Reflect.defineProperty(value, "name", { value: name });
        return value;
      } catch (error) {
        if (error instanceof TypeError || error instanceof ReferenceError)
          error.message = error instanceof TypeError ? "'" + name + "' is read-only" : name + " is not initialized";
        throw error;
      }
    };
    const [get, set] = [read, write].map(underItsName);
    defineProperty(globalThis, name, { get, set, configurable: true, enumerable: kind !== "lexical" });
  };
  defineProperty(globalThis, "$shell$", { value: { watch, declare } });

  const unwrap = (reply) => {
    const { value, error, late } = parse(reply);
    if (late) return new Promise((resolve) => waiting.push(resolve)).then(unwrap);
    if (error !== undefined) throw new Error(error);
    return value;
  };
  // QuickJS does not say what "not a function" is about, so a group of functions notes the last name that it lacked.
  let lacked;
  const groupOf = (path) => Object.create(new Proxy({}, {
    get(inherited, key, group) {
      if (typeof key === "string" && !(key in inherited) && key !== "then" && key !== "toJSON") lacked = path + "." + key;
      return Reflect.get(inherited, key, group);
    },
  }));
  const explain = (error) =>
    lacked && show(error) === "TypeError: not a function" ? "TypeError: " + lacked + " is not a function" : show(error);
  for (const name of parse(names)) {
    const path = name.split(".");
    const last = path.pop();
    const owner = path.reduce((parent, part, i) => (parent[part] ??= groupOf(path.slice(0, i + 1).join("."))), globalThis);
    owner[last] = (...args) => unwrap(callHost(name, stringify(args.map((value) => ({ value })))));
  }
  lacked = undefined;

  const now = Date.UTC(2025, 0, 1);
  Date.now = () => now;
  Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (real, args, target) => Reflect.construct(real, args.length > 0 ? args : [now], target),
    apply: (real) => new real(now).toUTCString(),
  });
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

  return {
    settle: (reply) => waiting.shift()(reply),
    flush(...thrown) {
      const printed = output.slice(0, -1);
      output = "";
      const unhandled = rejections.filter(([promise]) => !handled.has(promise)).map(([, reason]) => reason);
      rejections = [];
      const errors = [...thrown, ...unhandled].slice(0, 1).map((error) => explain(error).slice(0, mostOutput));
      lacked = undefined;
      return stringify([printed, ...errors]);
    },
  };
}`;
