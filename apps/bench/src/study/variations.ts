import { InputError } from "../input-error.js";
import { BRIDGE, GRPO, SAPO, TRAINER } from "../settings/groups.js";
import { byName, checkSettings } from "../settings/read-settings.js";
import type { Settings } from "../settings/settings.js";

/** Only RL's own settings, so that every variation can start from one warm start. */
export const RL_SETTINGS = [...TRAINER, ...GRPO, ...SAPO, ...BRIDGE].filter(
  (name) => name !== "seed" && name !== "warmStartLearningRate",
);

function parseFlag(text: string): Record<string, string> {
  const parts = text
    .trim()
    .replace(/\s*([,=])\s*/g, "$1")
    .split(/\s+/);
  return Object.fromEntries(
    parts.map((part) => {
      const [name, values] = part.split("=");
      if (name && values) return [name, values];
      throw new InputError(
        `--vary has "${part}". Write a setting and its values, such as learning-rate=1e-4,1e-3.`,
      );
    }),
  );
}

/** Every combination of the values in `--vary`. Without it there is one, which sets nothing. */
export function variations(vary: Settings["vary"] = {}): Settings[] {
  const axes = Object.entries(
    byName(typeof vary === "string" ? parseFlag(vary) : vary, RL_SETTINGS, "--vary"),
  );
  return axes.reduce<Settings[]>(
    (earlier, [name, values]) =>
      earlier.flatMap((settings) =>
        (typeof values === "string" ? values.split(",") : [values].flat()).map((value) => ({
          ...settings,
          ...checkSettings({ [name]: value }, () => `"${name}" in --vary`),
        })),
      ),
    [{}],
  );
}

export function describeVariation(variation: Settings): string {
  return Object.entries(variation)
    .map(([name, value]) => `${name}=${value}`)
    .sort()
    .join(",");
}
