import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";
import { InputError } from "../input-error.js";
import { parseOptions } from "../parse-options.js";
import type { Skill } from "./skill.js";

const VERSION = 1;

const text = z.string();
const schema = z.object({
  version: z.literal(VERSION),
  language: text,
  // A source is kept as its lines, so that a person can read and edit it.
  skills: z.array(
    z.object({ name: text, scenario: text, taskId: text, instruction: text, source: z.array(text) }),
  ),
});

export interface LibraryFile {
  language: string;
  skills: Skill[];
}

export async function readLibraryFile(path: string): Promise<LibraryFile> {
  let json: { version?: unknown } | null;
  try {
    json = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(await readFile(path)));
  } catch (cause) {
    throw new InputError(
      `Cannot read ${path} (${(cause as Error).message}). Name a skill library's JSON file.`,
      {
        cause,
      },
    );
  }
  if (Number(json?.version) > VERSION) {
    throw new InputError(
      `${path} has format ${json?.version}, and this release reads up to ${VERSION}. Upgrade.`,
    );
  }
  const { language, skills } = parseOptions(schema, json, `the skill library ${path}`);
  return { language, skills: skills.map((skill) => ({ ...skill, source: skill.source.join("\n") })) };
}

export async function writeLibraryFile(path: string, { language, skills }: LibraryFile): Promise<void> {
  const rows = skills.map(({ source, ...skill }) => ({ ...skill, source: source.split("\n") }));
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFileAtomic(path, `${JSON.stringify({ version: VERSION, language, skills: rows }, null, 2)}\n`);
  } catch (cause) {
    throw new InputError(`Cannot write ${path} (${(cause as Error).message}). Choose another place.`, {
      cause,
    });
  }
}
