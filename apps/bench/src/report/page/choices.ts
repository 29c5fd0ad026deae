/** What the reader has chosen lives in the address, so that a reload or a link shows the same. */
import { useLayoutEffect, useState } from "preact/hooks";

const chosen = new URLSearchParams(location.search);
const listeners = new Set<() => void>();

/** An empty value is the default, and is left out of the address. */
export function choose(values: Record<string, string | number>, { alone = false } = {}): void {
  if (alone) for (const name of [...chosen.keys()]) chosen.delete(name);
  for (const [name, value] of Object.entries(values)) {
    if (value === "") chosen.delete(name);
    else chosen.set(name, String(value));
  }
  for (const listener of listeners) listener();
  const address = new URL(location.href);
  address.search = String(chosen);
  try {
    history.replaceState(null, "", address);
  } catch {
    // Safari refuses after a hundred changes in a row, and so does a sandboxed frame. The choice still holds.
  }
}

export function useChoice(name: string): [value: string, set: (value: string | number) => void] {
  const [, redraw] = useState(chosen.get(name));
  useLayoutEffect(() => {
    const listener = (): void => redraw(chosen.get(name));
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, [name]);
  return [chosen.get(name) ?? "", (value) => choose({ [name]: value })];
}

export function useSwitch(name: string): [isOn: boolean, toggle: () => void] {
  const [value, set] = useChoice(name);
  return [value !== "", () => set(value === "" ? 1 : "")];
}

/** One of some options. By default, or where the address names another, it is `fallback`. */
export function useOption(
  name: string,
  options: readonly string[],
  fallback = options[0] ?? "",
): ReturnType<typeof useChoice> {
  const [value, set] = useChoice(name);
  return [options.includes(value) ? value : fallback, set];
}
