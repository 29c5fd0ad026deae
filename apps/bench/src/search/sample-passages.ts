import type { Passage } from "@proj/datasets";
import type { Context } from "../command.js";
import { namesPassages } from "./open-retriever.js";

/** The built-in sample's passages, for a command that was given none. */
export async function samplePassages({ settings, terminal }: Context): Promise<Passage[]> {
  if (namesPassages(settings)) return [];
  terminal.note("No --corpus was given, so this is the built-in sample of made-up towns.");
  return (await import("@proj/sapo")).sampleTowns().passages;
}
