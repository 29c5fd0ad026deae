import { type Dice, shakeDice } from "@proj/core";
import type { Scenario } from "../scenarios/scenario.js";
import { drawApp } from "./draw-app.js";
import { withInventedWords } from "./invented-words.js";
import { PRACTICE_KINDS } from "./practice-kinds.js";
import type { Kinds } from "./task-parts.js";
import { TAUGHT_KINDS } from "./taught-kinds.js";
import { HELD_OUT_WORDS, TRAINING_WORDS, type Vocabulary } from "./vocabulary.js";

/** A scenario that is another one for each seed. */
export interface GeneratedScenario {
  name: string;
  forSeed(seed: number): Scenario;
}

function scenariosFrom(
  prefix: string,
  kinds: Kinds,
  drawWords: (dice: Dice) => Vocabulary,
): GeneratedScenario[] {
  return Object.entries(kinds).map(([kind, [scenarioOn, action]]) => {
    const name = `${prefix}${kind}`;
    return {
      name,
      forSeed(seed) {
        const dice = shakeDice(`the app of ${name} ${seed}`);
        const generated = drawApp(drawWords(dice), action, dice);
        return { apps: [generated.name], ...scenarioOn(generated), name, generated };
      },
    };
  });
}

const trainingWords = (dice: Dice): Vocabulary => withInventedWords(TRAINING_WORDS, dice);
const heldOutWords = (): Vocabulary => HELD_OUT_WORDS;

export const GENERATED_SPLITS = {
  "train-generated": scenariosFrom("generated", TAUGHT_KINDS, trainingWords),
  "dev-generated": scenariosFrom("heldOut", TAUGHT_KINDS, heldOutWords),
  "train-practice": scenariosFrom("generated", PRACTICE_KINDS, trainingWords),
  "dev-practice": scenariosFrom("heldOut", PRACTICE_KINDS, heldOutWords),
};
