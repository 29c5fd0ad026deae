import type { Group } from "../../report-data.js";

/** The task's question, or else the prompt's last line before the reply begins. */
export function questionOf({ task, prompt }: Group): string {
  if (task) return task.question;
  const asked = prompt.replace(/\nassistant: (?!.*\nuser: ).*$/s, "").trimEnd();
  return asked.slice(asked.lastIndexOf("\n") + 1).replace(/^(user: )?((Task|Question): )?/, "");
}
