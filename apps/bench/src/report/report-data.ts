/** What a report's page is given, as JSON. The page and its data are always written together. */

export interface ReportData {
  version: 1;
  views: View[];
  /** Only where a server follows the runs. It changes when their files do. */
  revision?: string;
}

/** One tab: a study, or all the runs that belong to none. */
export interface View {
  title: string;
  study?: StudyTables;
  /** In a study, one for each arm. */
  runs: Run[];
}

/** A log by column. `step` is one of them. */
export type Columns = Record<string, (number | null)[]>;

export interface Run {
  name: string;
  /** The model, precision and device. */
  facts: string[];
  settings: Record<string, string>;
  plannedSteps: number;
  /** The step whose weights it has, if its checkpoints are there to tell. */
  keptStep?: number;
  /** The command that compares it with the untrained model. A run of the library alone has none. */
  evalCommand?: string;
  /** In a study, whether the arm's run folders are gone. */
  isSummaryOnly?: boolean;
  steps: Columns;
  validations: Columns;
  warmStart: Columns;
  /** By phase. */
  seconds: Record<string, number>;
  scores: Scores[];
  episodes: EpisodeSample;
  skills: Skill[];
}

export interface Estimate {
  mean: number;
  /** The 95% interval. Its ends are null if there is only one question. */
  interval?: [number | null, number | null];
}

/** One evaluation. */
export interface Scores {
  label: string;
  /** Its step, data and sample, where they were recorded. */
  about?: string;
  scorer?: string;
  /** The headline comes first, and "all" is each metric's first type. */
  metrics: Record<string, (Estimate & { type: string; count?: number })[]>;
  /** Only for what `eval` wrote of a trained model. */
  tested?: Tested;
}

/** An evaluation's headline score, question by question. */
export interface Tested {
  metric: string;
  /** The step that was evaluated, and the data's file, where they were recorded. */
  step?: number;
  data?: string;
  /** The untrained model's mean, and the paired change from it. */
  before?: number;
  change?: Estimate;
  answers: Answer[];
}

export interface Answer {
  question: string;
  type: string;
  gold: string[];
  answer: string;
  score?: number;
  before?: { answer: string; score?: number };
  sources: { id: string; text: string }[];
}

export interface EpisodeSample {
  /** How many episodes the log has. `groups` may hold fewer. */
  logged: number;
  groups: Group[];
}

export interface Group {
  step: number;
  group: number;
  task?: { id?: string; type?: string; question: string; answers: string[] };
  /** The first member's. */
  prompt: string;
  members: Member[];
}

export interface Member {
  reward: number | null;
  advantage: number;
  rewards: Record<string, number | null>;
  answer: string;
  stopReason: string;
  failure?: { message: string; byModel: boolean };
  tokens?: number;
  trainedTokens?: number;
  /** Only where it is not the group's. */
  prompt?: string;
  turns: { action: string; observation?: string; info?: unknown }[];
}

export interface Skill {
  name: string;
  instruction: string;
  source: string;
}

export interface StudyTables {
  metric: string;
  scorer?: string;
  questions: number;
  runs: number;
  finished: number;
  arms: StudyArm[];
  claims: StudyClaim[];
  /** Each warning is listed once, with the runs that gave it. */
  warnings: { text: string; runs: string[] }[];
  paper?: { source: string; setup: string; columns: string[] };
}

export interface ArmScore extends Estimate {
  bySeed: number[];
  bySet: Record<string, Estimate>;
}

interface StudyArm {
  name: string;
  seeds: number;
  /** The arm's score under each metric's name. */
  scores: Record<string, ArmScore>;
  /** For each of the paper's columns. */
  paper: (number | null)[];
}

export interface StudyClaim extends Estimate {
  text: string;
  /** The arms, and what they are compared on. */
  detail: string;
  /** The names of the arms that it compares. */
  arms: string[];
  seeds: number;
  detectable: number | null;
  verdict: "shown" | "not shown" | "contradicted";
  /** The same difference in the paper. */
  paper?: number;
}
