import type { Dice } from "@proj/core";
import type { GeneratedApp } from "../generated/draw-app.js";
import type { State } from "../state/state.js";

export type Details = Record<string, string | number>;

export interface Scenario<Drawn extends Details = Details> {
  name: string;
  /** The name of its skill, where that is not its own. */
  skill?: string;
  /** An app that takes the place of `hotels`. */
  generated?: GeneratedApp;
  /** Phrasings, in which `{key}` stands for a detail. */
  says: string[];
  /** The details become the skill's parameters, in this order. */
  draw(state: State, dice: Dice): Drawn;
  /** The apps that the skill logs in to. */
  apps: string[];
  /** The skill reads every page of this app, and keeps as `rows` each `x` that meets the condition. */
  scan?: [app: string, condition: string];
  /** The skill's last line. */
  code: string;
  /** Changes the state as the task asks, and gives any answer. It calls no API, so it is a check on them too. */
  goal(state: State, details: Drawn): unknown;
}

/** Types `goal` by what `draw` gives. */
export const scenario = <Drawn extends Details>(definition: Scenario<Drawn>): Scenario => definition;
