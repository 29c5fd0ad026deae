import type { Estimate } from "../report-data.js";

const MISSING = "–";

export function fixed(value: number | null | undefined, digits = 3): string {
  return typeof value === "number"
    ? value
        .toFixed(digits)
        .replace(/^-(?=[0.]+$)/, "")
        .replace("-", "−")
    : MISSING;
}

export function signed(value: number | null | undefined, digits = 3): string {
  const text = fixed(value, digits);
  return /^[\d.]*[1-9]/.test(text) ? `+${text}` : text;
}

/** For a figure of any size. */
export function brief(value: unknown): string {
  return typeof value === "number"
    ? String(Math.abs(value) >= 1000 ? Math.round(value) : Number(value.toPrecision(3)))
    : MISSING;
}

export function ends({ interval }: Estimate): [number, number] | undefined {
  const [low, high] = interval ?? [];
  return typeof low === "number" && typeof high === "number" ? [low, high] : undefined;
}

export function range(estimate: Estimate): string {
  return (
    ends(estimate)
      ?.map((end) => fixed(end))
      .join(" to ") ?? "no interval"
  );
}

export function duration(seconds: number): string {
  if (seconds < 59.5) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  const [whole, minutes] = [Math.round(seconds), Math.round(seconds / 60)];
  return whole < 3600
    ? `${Math.floor(whole / 60)} min ${whole % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
