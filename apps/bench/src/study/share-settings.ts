import { holdsChats } from "@proj/datasets";
import type { Context } from "../command.js";
import { InputError } from "../input-error.js";
import { AGENT, BRIDGE_CHATS, OWN_TRAINING } from "../settings/groups.js";
import { flagOf, pick, type SettingName, type Settings } from "../settings/settings.js";
import { STUDIES } from "./find-study.js";
import { planStudy } from "./plan-study.js";
import type { Study } from "./study.js";

/** They mean something else in each study. */
const OF_ONE_STUDY = ["arms", "preset"] as const;
const OF_A_PIPELINE: SettingName[] = [...Object.values(AGENT), ...Object.values(OWN_TRAINING)].flat();
const FILES: SettingName[] = ["data", "corpus", "index", "moreData"];

async function kindOfData({ data, corpus, appworld }: Settings): Promise<Study["takes"] | undefined> {
  if (data === undefined) return undefined;
  if (appworld || /\.[cm]?[jt]s$/.test(data)) return "a module";
  return (await holdsChats(corpus ?? data)) ? "chats" : "questions";
}

/**
 * For `study all`: each study with those of the settings that it can use. The files go to the studies of their kind of
 * data, and the others use their built-in samples. A bad plan is refused here, and not hours later.
 */
export async function shareSettings({
  settings: given,
  terminal,
}: Context): Promise<{ study: Study; settings: Settings }[]> {
  const [own] = Object.keys(pick(given, OF_ONE_STUDY));
  if (own)
    throw new InputError(`${flagOf(own)} is for one study. Leave it out, or name a study in place of "all".`);
  const kind = await kindOfData(given);
  const suits = ({ takes }: Study): boolean =>
    kind === undefined ||
    takes === kind ||
    (takes === "two sets of chats" && kind === "chats" && "moreData" in given);

  const shares = STUDIES.map((study) => {
    const { agent, training } = study.pipeline;
    const foreign = [
      ...OF_A_PIPELINE.filter((name) => !agent.includes(name) && !training.includes(name)),
      ...(suits(study) ? [] : FILES),
      ...(study.takes === "questions" ? BRIDGE_CHATS : []),
    ];
    const settings = pick(
      given,
      (Object.keys(given) as SettingName[]).filter((name) => !foreign.includes(name)),
    );
    planStudy(study, settings, "");
    return { study, settings };
  });
  for (const { name, takes } of STUDIES.filter((study) => !suits(study)))
    terminal.note(
      `The study ${name} takes ${takes}, and so uses its built-in sample in place of ${given.data}.`,
    );
  return shares;
}
