import { join } from "node:path";
import { InputError } from "@proj/core";
import type { Passage, QaQuestion } from "../dataset.js";
import { readDocuments } from "../documents/read-documents.js";
import {
  baseNameOf,
  isDataFile,
  isDocument,
  isLaidOut,
  isPaperwork,
  isPublishedData,
} from "../files/file-name.js";
import { distinctFiles, listFiles } from "../files/list-files.js";
import { joinSets } from "../questions/join-sets.js";
import { openFile } from "./open-file.js";
import type { OpenOptions, QaSource } from "./source.js";

/**
 * A folder of data files, or of documents. One that has both is documents, unless questions are wanted.
 * Data files in subfolders are not read, since `train/` and `test/` would be mixed.
 */
export async function openFolder(folder: string, options: OpenOptions = {}): Promise<QaSource> {
  const { wants } = options;
  const files = await listFiles(folder);
  const contents = files.filter((name) => !isPaperwork(name));
  const documents = await distinctFiles(folder, files.filter(isDocument));
  const data = contents.filter((name) => isDataFile(name) && /^((corpus|queries)\/)?[^/]+$/.test(name));
  const isData = wants === "questions" || documents.every((name) => isPaperwork(name) || isLaidOut(name));
  // A README, a PDF and the like are read beside data, unless they describe a published data set.
  const besideData =
    (wants ?? "corpus") !== "corpus" || contents.some(isPublishedData)
      ? []
      : documents.filter((name) => /^readme/i.test(name) || isLaidOut(name));

  async function* read(names: string[], alsoRead: string[], reason: string): AsyncGenerator<Passage[]> {
    const known = new Set([...names, ...alsoRead]);
    warnOfSkipped(
      folder,
      files.filter((name) => !known.has(name)),
      reason,
    );
    yield* readDocuments(folder, names, options);
  }
  const asDocuments = (reason: string): QaSource => ({
    format: "documents",
    questions: [],
    passages: read(documents, [], reason),
  });

  if (isData && data.length > 0) {
    const reason = "only the data files at its top level are read";
    const dataRead = [...data, ...files.filter((name) => name.startsWith("qrels/"))];
    const source = await openDataFiles(folder, data).catch((error) => {
      if (besideData.length === 0 || !(error instanceof InputError)) throw error;
      return error;
    });
    if (source instanceof InputError) return asDocuments(source.message.replace(/\.$/, ""));
    if (besideData.length > 0 && (source.format === "corpus" || wants === "corpus"))
      return {
        ...source,
        passages: chain(
          source.passages,
          read(
            besideData,
            source.format === "corpus" ? dataRead : [],
            "only documents and passages are read",
          ),
        ),
      };
    const known = new Set(dataRead);
    warnOfSkipped(
      folder,
      (wants === "corpus" ? files : contents).filter((name) => !known.has(name)),
      reason,
    );
    return source;
  }
  const nested = contents.find(isDataFile);
  if (nested && isData && besideData.length === 0) {
    throw new InputError(
      `${folder} has data files only in its subfolders. Give one of those, or a file such as ${join(folder, nested)}.`,
    );
  }
  if (documents.length === 0) {
    throw new InputError(
      `${folder} has no Markdown, text, HTML, PDF, Word, JSON, CSV, Excel or Parquet files. Check the path, or convert the files to one of these.`,
    );
  }
  return asDocuments(
    "only Markdown, text, HTML, PDF and .docx files are read, each once, and no link that leads nowhere",
  );
}

async function* chain(...parts: QaSource["passages"][]): AsyncGenerator<Passage[]> {
  for (const part of parts) yield* part;
}

async function openDataFiles(folder: string, names: string[]): Promise<QaSource> {
  const sets = new Map<string, QaQuestion[]>();
  const formats = new Set<QaSource["format"]>();
  const carried = new Map<string, Passage>();
  const corpora: string[] = [];
  let testIds: string[] | undefined;
  for (const name of names) {
    const path = join(folder, name);
    const source = await openFile(path, { wants: "corpus" });
    if ("conversations" in source) {
      throw new InputError(`${path} holds conversations, which are read alone. Give the file itself.`);
    }
    if (source.format === "corpus") {
      // Opened again when its turn comes, so that a thousand shards are not all open at once.
      await source.close?.();
      corpora.push(name);
      continue;
    }
    formats.add(source.format);
    testIds ??= source.testIds;
    const type = baseNameOf(name).toLowerCase();
    const questions = source.questions.map((question) => ({ ...question, type }));
    sets.set(sets.has(type) ? name : type, source.format === "beir" ? source.questions : questions);
    for await (const batch of source.passages) for (const passage of batch) carried.set(passage.id, passage);
  }
  async function* passages(): AsyncGenerator<Passage[]> {
    yield [...carried.values()];
    for (const name of corpora) {
      const source = await openFile(join(folder, name), {
        wants: "corpus",
        idPrefix: corpora.length > 1 ? `${name}#` : "",
      });
      if (source.format === "corpus") yield* source.passages;
    }
  }
  const mixed = formats.has("pubmedqa") || formats.has("bioasq") ? "medical" : "questions";
  const [format = "corpus"] = formats.size > 1 ? ([mixed] as const) : formats;
  return { format, questions: joinSets(sets), passages: passages(), testIds };
}

function warnOfSkipped(folder: string, names: string[], reason: string): void {
  if (names.length === 0) return;
  const more = names.length > 3 ? ` and ${names.length - 3} more` : "";
  process.emitWarning(`Skipped ${names.slice(0, 3).join(", ")}${more} in ${folder}: ${reason}.`);
}
