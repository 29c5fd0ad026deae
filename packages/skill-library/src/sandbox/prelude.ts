/**
 * Runs inside each new engine. It is given the host's one function, the names to expose and the output
 * limit, and gives the host `settle`, for a call's late reply, and `flush`, for a turn's output.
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

  const unwrap = (reply) => {
    const { value, error, late } = parse(reply);
    if (late) return new Promise((resolve) => waiting.push(resolve)).then(unwrap);
    if (error !== undefined) throw new Error(error);
    return value;
  };
  for (const name of parse(names)) {
    const path = name.split(".");
    const last = path.pop();
    const owner = path.reduce((parent, part) => (parent[part] ??= {}), globalThis);
    owner[last] = (...args) => unwrap(callHost(name, stringify(args.map((value) => ({ value })))));
  }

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
      return stringify([printed, ...thrown.map((error) => show(error).slice(0, mostOutput))]);
    },
  };
}`;
