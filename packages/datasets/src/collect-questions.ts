import type { Passage, QaDataset, QaFormat, QaQuestion } from "./dataset.js";
import { baseNameOf } from "./file-name.js";
import { joinSets } from "./join-sets.js";
import { parseQuestion } from "./parse-question.js";
import { fieldsOf, type Row, rowError } from "./row.js";
import { shortHash } from "./short-hash.js";

/** Reads the rows of one question file, and gives each question an id that no other has. */
export async function collectQuestions(
  batches: AsyncIterable<Row[]>,
  format: QaFormat,
  path: string,
): Promise<QaDataset> {
  const sets = new Map<string, Map<string, QaQuestion>>();
  const passageById = new Map<string, Passage>();
  const copies = new Map<string, number>();
  let unanswerable = 0;
  for await (const rows of batches) {
    for (const row of rows) {
      if (format === "musique" && fieldsOf(row.value).get("answerable") === false) {
        unanswerable += 1;
        continue;
      }
      const { question, passages } = parseQuestion(row);
      question.type ||= baseNameOf(path);
      if (question.id === "") {
        const id = `q-${shortHash(question.question)}`;
        const copy = (copies.get(id) ?? 0) + 1;
        copies.set(id, copy);
        question.id = copy === 1 ? id : `${id}-${copy}`;
      }
      // Search-R1 merges several sets into one file, and each counts its ids from 0.
      const name = format === "search-r1" ? question.type : "";
      const set = sets.get(name) ?? new Map<string, QaQuestion>();
      if (set.has(question.id)) {
        throw rowError(
          row,
          `the id "${question.id}" is used twice. Remove the copy, or give it an id of its own.`,
        );
      }
      sets.set(name, set.set(question.id, question));
      for (const passage of passages) passageById.set(passage.id, passage);
    }
  }
  if (unanswerable > 0) {
    process.emitWarning(
      `Left out ${unanswerable} of the questions in ${path}, which it marks as unanswerable.`,
    );
  }
  const questions = joinSets(new Map([...sets].map(([name, set]) => [name, [...set.values()]])));
  return { format, questions, passages: [...passageById.values()] };
}
