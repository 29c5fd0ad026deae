export interface Skill {
  name: string;
  source: string;
  /** The task that it was written for. */
  taskId: string;
  scenario: string;
  instruction: string;
}
