import type { SkillTask } from "../world.js";
import type { Language, ParsedFunction } from "./language.js";
import type { Skill } from "./skill.js";

/** Follows the code of one task, to tell which skills it used and which it wrote. */
export class SkillSession {
  /** What was retrieved. Show them to the agent, and run `source` in its shell first. */
  readonly skills: readonly Skill[];
  readonly source: string;
  readonly #task: SkillTask;
  readonly #language: Language;
  /** The retrieved skills that no turn has replaced. */
  readonly #stored: Map<string, Skill>;
  readonly #used = new Set<Skill>();
  readonly #drafts = new Map<string, ParsedFunction>();
  readonly #written = new Map<string, Skill>();

  constructor(task: SkillTask, skills: readonly Skill[], language: Language) {
    this.skills = skills;
    this.source = skills.map(({ source }) => source).join("\n");
    this.#task = task;
    this.#language = language;
    this.#stored = new Map(skills.map((skill) => [skill.name, skill]));
  }

  /** The retrieved skills that the code called without redefining them. */
  get used(): Skill[] {
    return [...this.#used];
  }

  /** The functions that were called in a turn that had no error, for `SkillLibrary.add`. */
  get written(): Skill[] {
    return [...this.#written.values()];
  }

  /** Is called with each turn, after it has run. */
  record({ code, failed }: { code: string; failed: boolean }): void {
    const { functions, called, defined } = this.#language.parse(code);
    for (const name of defined) this.#stored.delete(name);
    for (const name of [...called, ...functions.flatMap((draft) => draft.called)]) {
      const skill = this.#stored.get(name);
      if (skill) this.#used.add(skill);
    }

    for (const draft of functions) this.#drafts.set(draft.name, draft);
    if (failed) return;
    const { id: taskId, scenario, instruction } = this.#task;
    const reached = new Set(called);
    for (const name of reached) {
      const draft = this.#drafts.get(name);
      if (!draft) continue;
      this.#written.set(name, { name, source: draft.source, taskId, scenario, instruction });
      for (const helper of draft.called) reached.add(helper);
    }
  }
}
