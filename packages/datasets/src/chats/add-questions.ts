import type { Conversation } from "../dataset.js";
import { peek } from "../files/peek.js";
import { collectQuestions } from "../questions/collect-questions.js";
import { foldKey } from "../rows/fields.js";
import { listOf } from "../rows/list-of.js";
import { noRowsError, readRows } from "../rows/read-rows.js";
import { fieldsOf, placeOfRow, type Row, rowError, textOf } from "../rows/row.js";
import { isRefusal } from "../scoring/score-chat-answer.js";
import { columnOf } from "./message.js";
import type { HistoryOptions } from "./open-chats.js";
import { cellsOf, isPersonal, isSameColumn, ownerColumnOf } from "./owner-columns.js";
import { dayParser } from "./parse-day.js";

/** A question names its history in `owner`, in the column that the log has for it, or in one that looks like either. */
function ownerOf(row: Row, histories: Conversation[], column = ""): string {
  const cells = cellsOf(row.value)
    .filter(([name]) => foldKey(name) !== "id")
    .map(([name, text]) => ({ ...ownerColumnOf(name), text }));
  const named = column === "none" ? "" : columnOf(row.value, "owner", row);
  if (histories.length === 1) return named || (histories[0] as Conversation).id;
  const same = column
    .split(",")
    .flatMap((one) => cells.find(({ name }) => isSameColumn(name, one))?.text ?? []);
  const alike = cells.find(({ kind }) => isPersonal(kind) || (kind === "chat" && column === ""));
  return same.join("/") || named || (alike?.text ?? "");
}

/**
 * Adds a file's questions to a user's histories. A question whose answer is a refusal, such as "Not
 * mentioned", is marked as unanswerable.
 */
export async function addQuestions(
  histories: Conversation[],
  path: string,
  { dateOrder, ownerColumn }: HistoryOptions,
): Promise<void> {
  const { head, all } = await peek(readRows(path, "questions"), () => false);
  const rows = head.flat();
  if (rows.length === 0) throw noRowsError(path);
  const { questions } = await collectQuestions(all, "questions", path);
  const parseDay = dayParser(
    rows.map((row) => columnOf(row.value, "date", row)),
    dateOrder,
  );
  const byOwner = new Map(
    histories.map((history) => [history.id, { history, turns: new Set(history.turns.map(({ id }) => id)) }]),
  );

  questions.forEach(
    ({ id, question, answers: [answer = "", ...aliases], type, evidence: goldIds, scoring }, place) => {
      const row = rows[place] as Row;
      const [owner, date] = [ownerOf(row, histories, ownerColumn), columnOf(row.value, "date", row)];
      const found = byOwner.get(owner);
      if (!found) {
        const known = [...byOwner.keys()].slice(0, 10).join(", ");
        const fault = owner
          ? `the owner "${owner}" has no history`
          : "the question does not say whose history it is about";
        const joining =
          ownerColumn && !owner ? ` If the log is all one history, set \`ownerColumn\` to "none".` : "";
        throw rowError(
          row,
          `${fault}. In the column "${ownerColumn === undefined || ownerColumn.endsWith(".id") ? "owner" : ownerColumn}", choose from ${known}.${joining}`,
        );
      }
      const listed = listOf(fieldsOf(row.value).get("evidence"), "the evidence", row);
      const evidence = [...goldIds, ...listed.map((turn) => textOf(turn, "the evidence", row).trim())];
      found.history.questions.push({
        id,
        conversationId: found.history.id,
        question,
        answer,
        type,
        evidence: evidence.filter((turn) => found.turns.has(turn)),
        ...(aliases.length > 0 && { aliases }),
        ...(scoring?.answers && { scoring }),
        ...(date && { date: parseDay(date, `${placeOfRow(row)}: the date`) }),
        ...(isRefusal(answer) && { unanswerable: true }),
      });
    },
  );
}
