import type { OptionShape, OptionValues } from "@proj/core";
import type { Context, TinyRecipe } from "../context/context.js";
import type { Values } from "../context/values.js";
import type { SharedOptions } from "./shared-options.js";
import type { Study } from "./study.js";
import type { TaskSet } from "./tasks.js";
import type { Workload } from "./workload.js";

export interface AgentContext extends Context {
  /** To "ask", the data's questions are not needed. */
  purpose: "train" | "evaluate" | "ask";
  /** The run whose agent this is, if it was trained. */
  run?: string;
}

/** To zod, an empty shape forbids every name. */
type ValuesIfAny<Shape extends OptionShape> = keyof Shape extends never ? unknown : OptionValues<Shape>;

/** All the options of an agent with these two shapes of its own, with the defaults filled in. */
type OptionsOf<Own extends OptionShape, Training extends OptionShape> = SharedOptions &
  ValuesIfAny<Own> &
  ValuesIfAny<Training>;

export interface AgentDefinition<
  Own extends OptionShape = OptionShape,
  Training extends OptionShape = OptionShape,
  Asking extends OptionShape = OptionShape,
  Data extends TaskSet = TaskSet,
> {
  name: string;
  /** The score that comparisons show. */
  headline: string;
  /** Further scores that `compare` shows, where the questions have them. */
  compared?: readonly string[] | "all";

  /** What shapes the agent. A run stores these, and `loadAgent` and `evaluateAgent` take them from it. */
  options?: Own;
  /** What else it takes in training. */
  trainingOptions?: Training;
  /** What `ask` takes beside the question. */
  requestOptions?: Asking;
  /** These replace the options' own defaults in a new run. A stored run that lacks an option gets the option's default, and not this. */
  defaults?: NoInfer<Partial<OptionsOf<Own, Training>>>;
  /** By the name that `preset` takes. */
  presets?: Record<string, NoInfer<Partial<OptionsOf<Own, Training>>>>;
  /** Defaults that follow from what was chosen. */
  implied?(chosen: Partial<OptionsOf<Own, Training>>): NoInfer<Partial<OptionsOf<Own, Training>>>;
  /** Refuses options that cannot go together, before any slow work. `given` has only those that the user set. */
  check?(options: OptionsOf<Own, Training>, given: Values): void | Promise<void>;
  /** The options that name code, or a place where code runs. A run or a cluster cannot set them for a user. */
  codeOptions?: readonly string[];
  /** Whether answering executes tools. Such an agent is served only when the user allows it. */
  runsTools?: boolean;
  /** Its answers are for reading, beside their sources. `ask` prints those, and not the whole episode. */
  citesSources?: boolean;
  /** Its runs are served as plain chat models, with none of its code. With "any name", a lone one answers to every `model`. */
  servedAsModel?: true | "any name";

  /** What its tiny model is pretrained on, or the agent whose tiny model it uses. */
  tiny?: TinyRecipe | string;
  /** The agent's studies. The `arm` option chooses among the arms of the first study. */
  studies?: readonly Study[];

  /** Before training begins, makes files in the run's folder, and gives the options that name them. */
  prepareRun?(
    options: OptionsOf<Own, Training>,
    out: string,
    context: Context,
  ): Promise<NoInfer<Partial<OptionsOf<Own, Training>>>>;
  readTasks(options: OptionsOf<Own, Training>, context: AgentContext): Promise<Data>;
  open(
    options: OptionsOf<Own, Training>,
    data: Data,
    context: AgentContext,
  ): Promise<Workload<ReturnType<Data["tasks"]>[number], OptionValues<Asking>>>;
}

type NoOptions = Record<never, never>;

/** Gives each function of a definition the types of its options. */
export function defineAgent<
  Data extends TaskSet,
  Own extends OptionShape = NoOptions,
  Training extends OptionShape = NoOptions,
  Asking extends OptionShape = NoOptions,
>(definition: AgentDefinition<Own, Training, Asking, Data>): AgentDefinition<Own, Training, Asking> {
  return definition as unknown as AgentDefinition<Own, Training, Asking>;
}
