import { stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { InputError } from "@proj/core";
import { findExport } from "../chats/exports/find-export.js";
import { HISTORY_LAYOUT } from "../chats/message.js";
import { chatFormatOf, openChats } from "../chats/open-chats.js";
import type { QaFormat } from "../dataset.js";
import { spreadKeyedCorpus } from "../documents/keyed-corpus.js";
import { missingText, toPassages } from "../documents/passage.js";
import { readDocument } from "../documents/read-document.js";
import {
  baseNameOf,
  isDataFile,
  isDocument,
  isLaidOut,
  isMarkdown,
  isPaperwork,
} from "../files/file-name.js";
import { listFiles } from "../files/list-files.js";
import { peek, peekLength } from "../files/peek.js";
import { streamText } from "../files/stream-text.js";
import { findChoices } from "../questions/choices/find-choices.js";
import { collectQuestions } from "../questions/collect-questions.js";
import { isBioAsq } from "../questions/medical/parse-bioasq.js";
import { isPubMedQa, testIdsIn } from "../questions/medical/parse-pubmedqa.js";
import { formatOf, QUESTION_LAYOUT } from "../questions/parse-question.js";
import { readBeirQueries } from "../questions/read-beir-queries.js";
import { isSquad } from "../questions/spread-squad.js";
import { noRowsError, readRows } from "../rows/read-rows.js";
import { COLUMNS, fieldsOf, missingField, pick } from "../rows/row.js";
import { findCsvHeader, HEADER_SEARCH_LENGTH } from "../rows/tables/find-csv-header.js";
import { hasColumn } from "../rows/tables/header.js";
import type { OpenOptions, Source } from "./source.js";

/** Whether a path is a file of conversations. It reads only as far as the first record. */
export async function holdsChats(path: string): Promise<boolean> {
  if (await findExport(path)) return true;
  if ((await stat(path).catch(() => undefined))?.isDirectory()) return (await chatFileIn(path)) !== undefined;
  if (isDocument(path) && !(await isSheetAsText(path))) return false;
  const { head, close } = await peek(readRows(path));
  await close();
  return chatFormatOf(fieldsOf(head[0]?.[0]?.value)) !== undefined;
}

/** A folder that holds one file of chats, and nothing else but its paperwork, stands for that file. */
export async function chatFileIn(folder: string): Promise<string | undefined> {
  const [name, ...others] = (await listFiles(folder)).filter((file) => !isPaperwork(file));
  if (name === undefined || others.length > 0 || !isDataFile(name)) return undefined;
  // What is wrong with a file that cannot be read is said when the folder is opened.
  return (await holdsChats(join(folder, name)).catch(() => false)) ? join(folder, name) : undefined;
}

/** Tells what a file is by its first record. */
export async function openFile(
  path: string,
  { wants, idPrefix = "", ...reading }: OpenOptions = {},
): Promise<Source> {
  if (isDocument(path) && !(await isSheetAsText(path))) {
    return { format: "documents", questions: [], passages: readDocument(path, basename(path)) };
  }
  let seen = 0;
  const { head, all, close } = await peek(readRows(path, wants), (rows) => {
    seen += rows.length;
    return seen > 1;
  });
  const first = head[0]?.[0];
  if (!first) throw noRowsError(path);
  const keyed = seen === 1 ? spreadKeyedCorpus(first, wants) : undefined;
  if (keyed) return { format: "corpus", questions: [], passages: toPassages([keyed]) };
  const fields = fieldsOf(first.value);
  const has = (names: readonly string[]): boolean => pick(fields, names) !== undefined;

  const chats = chatFormatOf(fields, wants);
  if (chats) return openChats(chats, all, path, reading);
  const questions = async (format: QaFormat): Promise<Source> => {
    const { passages, ...rest } = await collectQuestions(all, format, path);
    return { ...rest, passages: [passages] };
  };
  if (isPubMedQa(first)) return questions("pubmedqa");
  if (isSquad(fields)) return questions("squad");
  if (isBioAsq(fields)) return questions("bioasq");
  const testIds = testIdsIn(first);
  if (testIds) {
    await close();
    return { format: "pubmedqa", questions: [], passages: [], testIds };
  }
  // A corpus may keep the query that found each passage.
  if (has(COLUMNS.question) && (has(COLUMNS.answer) || !has(COLUMNS.text))) {
    return questions(findChoices(first) ? "multiple-choice" : formatOf(fields));
  }
  if (has(COLUMNS.text) && !has(COLUMNS.answer)) {
    // BEIR's queries and passages have the same fields, and only the file's name tells them apart.
    if (baseNameOf(path).toLowerCase() === "queries") {
      return { format: "beir", questions: await readBeirQueries(all, path), passages: [] };
    }
    return { format: "corpus", questions: [], passages: toPassages(all, idPrefix), close };
  }
  await close();
  if (has(["corpusid"])) {
    throw new InputError(
      `${path} holds only BEIR's judgements. Give the folder that has queries.jsonl in it.`,
    );
  }
  if (wants === "chats") throw missingField(first, "the speaker", HISTORY_LAYOUT);
  if (wants === "corpus" && !has(COLUMNS.answer)) throw missingText(first);
  throw missingField(first, "the question", `${QUESTION_LAYOUT} A corpus needs "text" or "contents".`);
}

/** Excel saves a sheet as .txt when asked for tabs or for Unicode. */
async function isSheetAsText(path: string): Promise<boolean> {
  if (isMarkdown(path) || isLaidOut(path)) return false;
  const { head, close } = await peekLength(streamText(path), HEADER_SEARCH_LENGTH);
  await close();
  const header = findCsvHeader(head.join(""), path);
  if (!header) return false;
  const isCorpus = header.delimiter === "\t" && hasColumn(header, "id") && hasColumn(header, "text");
  const isHistory = hasColumn(header, "speaker") && hasColumn(header, "said");
  return isCorpus || isHistory || (hasColumn(header, "question") && hasColumn(header, "answer"));
}
