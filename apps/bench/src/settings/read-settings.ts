import { closest } from "fastest-levenshtein";
import { InputError } from "../input-error.js";
import { flagOf, SETTINGS, type SettingName, type Settings } from "./settings.js";

/** Checks each value. `where` tells the user which flag or key held a faulty one. */
export function checkSettings(values: Record<string, unknown>, where: (name: string) => string): Settings {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => {
      const { data, error } = SETTINGS[name as SettingName].safeParse(value);
      if (error)
        throw new InputError(`${where(name)} is ${JSON.stringify(value)}, but ${error.issues[0]?.message}.`);
      return [name, data];
    }),
  );
}

/** So that groupSize, group-size and GROUP_SIZE are one key. */
function plain(key: string): string {
  return key.toLowerCase().replace(/[-_\s]/g, "");
}

async function readConfigFile(path: string, allowed: readonly SettingName[]): Promise<Settings> {
  const document = await (await import("@proj/datasets")).readYaml(path);
  if (typeof document !== "object" || Array.isArray(document)) {
    throw new InputError(`${path} must hold keys with values, such as "steps: 30".`);
  }

  return checkSettings(byName(document ?? {}, allowed, path), (name) => `"${name}" in ${path}`);
}

/** Gives each key its setting's own spelling. `where` names what held the keys. */
export function byName(
  document: object,
  allowed: readonly SettingName[],
  where: string,
): Record<string, unknown> {
  const names = new Map(allowed.map((name) => [plain(name), name]));
  const values: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(document)) {
    const name = names.get(plain(key));
    if (!name) {
      const nearest = names.get(closest(plain(key), [...names.keys()]));
      throw new InputError(
        `${where} has the key "${key}", which this command does not know. Did you mean "${nearest}"?`,
      );
    }
    if (name in values) throw new InputError(`${where} sets "${name}" twice. Keep one.`);
    values[name] = value;
  }
  return values;
}

/** What the user set, by flag or else in the `--config` file. */
export async function readSettings(
  flags: Record<string, unknown>,
  allowed: readonly SettingName[],
): Promise<Settings> {
  const given = Object.fromEntries(
    allowed.filter((name) => name in flags).map((name) => [name, flags[name]]),
  );
  const fromFile = typeof flags.config === "string" ? await readConfigFile(flags.config, allowed) : {};
  return { ...fromFile, ...checkSettings(given, flagOf) };
}

export function required<Name extends SettingName>(
  settings: Settings,
  name: Name,
): NonNullable<Settings[Name]> {
  const value = settings[name];
  if (value === undefined) throw new InputError(`${flagOf(name)} is needed: ${SETTINGS[name].description}.`);
  return value as NonNullable<Settings[Name]>;
}
