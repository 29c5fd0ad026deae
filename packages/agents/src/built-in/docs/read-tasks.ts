import { existsSync } from "node:fs";
import { groupBy, hashOf, InputError } from "@proj/core";
import { documentOf, type QaQuestion, questionKey, readQuestions, splitQuestions } from "@proj/datasets";
import type { AgentContext } from "../../definition/agent-definition.js";
import { looselySplitTasks, type TaskSet } from "../../definition/tasks.js";
import type { DocsOptions } from "./docs-options.js";

type Parts = Record<"train" | "validation" | "test", QaQuestion[]>;

export interface DocsTasks extends TaskSet<QaQuestion> {
  /** Whether a passage is of a document that this task must not show, since that is kept for validation or the test. */
  hides(task: QaQuestion, passageId: string): boolean;
}

/** The share of the written questions that validation and the test should each get, and the most that either may. */
const HELD_OUT_SHARE = 0.1;
const LARGEST_SHARE = 0.2;

/** A written question's id is that of the passage which it came from, and its kind: "guide.md#3 reworded 1". */
export const writtenId = (passageId: string, kind: string, round: number): string =>
  `${passageId} ${kind} ${round}`;
const originOf = ({ id }: QaQuestion): string | undefined =>
  /^(.+) (?:written|reworded|unanswerable) \d+$/s.exec(id)?.[1];

/** Whole groups go to the test and to validation, in an order that their names decide. */
function splitGroups(groups: Map<string, QaQuestion[]>, total: number): Parts {
  const parts: Parts = { train: [], validation: [], test: [] };
  for (const name of [...groups.keys()].sort((a, b) => (hashOf(a) < hashOf(b) ? -1 : 1))) {
    const group = groups.get(name) ?? [];
    const part = [parts.test, parts.validation].find(
      ({ length }) => length < HELD_OUT_SHARE * total && length + group.length <= LARGEST_SHARE * total,
    );
    for (const question of group) (part ?? parts.train).push(question);
  }
  return parts;
}

/** Splits the written questions by document, or by passage where there are too few documents. */
function splitWritten(questions: QaQuestion[]): { parts: Parts; unitOf(passageId: string): string } {
  const splitBy = (unitOf: (passageId: string) => string) => ({
    parts: splitGroups(
      groupBy(questions, (question) => unitOf(originOf(question) ?? "")),
      questions.length,
    ),
    unitOf,
  });
  const byDocument = splitBy((id) => documentOf(id) ?? id);
  return byDocument.parts.validation.length > 0 ? byDocument : splitBy((id) => id);
}

async function questionsIn(path: string | undefined): Promise<QaQuestion[]> {
  return path === undefined ? [] : (await readQuestions(path)).questions;
}

/** The written questions and the user's own. With `data`, only the user's are evaluated. */
export async function readDocsTasks(
  { questions, data }: DocsOptions,
  { purpose }: AgentContext,
): Promise<DocsTasks> {
  const isOwnOnly = purpose === "evaluate" && data !== undefined;
  const hasFile = questions !== undefined && existsSync(questions) && !isOwnOnly;
  const all =
    purpose === "ask"
      ? []
      : [...(await questionsIn(hasFile ? questions : undefined)), ...(await questionsIn(data))];
  if (purpose !== "ask" && all.length === 0)
    throw new InputError("There are no questions. Give `data`, or a `run` that has written some.");
  const own = all.filter((question) => originOf(question) === undefined);
  const ownKeys = new Set(own.map(questionKey));
  const written = all.filter(
    (question) => originOf(question) !== undefined && !ownKeys.has(questionKey(question)),
  );

  const { parts, unitOf } = splitWritten(written);
  const ownParts = ownKeys.size >= 3 ? splitQuestions(own) : { train: own, validation: [], test: [] };
  const heldOut = new Set([...parts.validation, ...parts.test].map((task) => unitOf(originOf(task) ?? "")));
  const trained = new Set(parts.train.map(({ id }) => id));
  return {
    ...looselySplitTasks({
      train: [...parts.train, ...ownParts.train],
      validation: [...parts.validation, ...ownParts.validation],
      test: [...parts.test, ...ownParts.test],
    }),
    ...(isOwnOnly && { heldOut: "all" }),
    hides: (task, passageId) => trained.has(task.id) && heldOut.has(unitOf(passageId)),
  };
}
