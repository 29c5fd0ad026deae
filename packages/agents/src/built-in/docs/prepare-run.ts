import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError, rememberIn, type Teacher, withoutSecrets, writeAtomically } from "@proj/core";
import { indexEncoder } from "@proj/retrieval";
import type { Context } from "../../context/context.js";
import { type FrozenModel, openFrozenModel } from "../../models/frozen-model.js";
import { openEncoder } from "../../models/open-encoder.js";
import { updateIndex } from "../../retrieval/update-index.js";
import { openTeacher } from "../../training/lessons.js";
import { DOCS_ENCODER, type DocsOptions } from "./docs-options.js";
import { openFinder } from "./open-finder.js";
import { type WrittenQuestion, writeQuestions } from "./write-questions.js";

const LONGEST_QUESTION = 40;

async function indexDocuments(
  corpus: string,
  folder: string,
  options: DocsOptions,
  context: Context,
): Promise<void> {
  const name = options.encoder ?? (await indexEncoder(folder)) ?? DOCS_ENCODER;
  const encoder = options.retriever === "bm25" ? undefined : await openEncoder(context, name);
  try {
    await (await updateIndex(context, corpus, { folder, encoder })).index.close();
  } finally {
    encoder?.dispose();
  }
}

/** A local model that writes questions. Its replies are kept in the run, and it is loaded only when one is missing. */
function localWriter(
  model: string,
  out: string,
  context: Context,
): { writer: Teacher; close(): Promise<void> } {
  const remember = rememberIn(join(out, "teacher"));
  let opening: Promise<FrozenModel> | undefined;
  return {
    writer: (messages, { signal }) =>
      remember([model, messages], async () => {
        opening ??= openFrozenModel({ model, weights: "int8", maxTokens: LONGEST_QUESTION }, context);
        return (await opening).reply({ messages }, { stop: ["?", "\n"], signal });
      }),
    close: async () => (await opening?.catch(() => undefined))?.close(),
  };
}

async function saveQuestions(
  path: string,
  out: string,
  options: DocsOptions,
  context: Context,
): Promise<void> {
  const { questionCount: count, seed, teacher, teacherModel, data } = options;
  const local = localWriter(options.writer, out, context);
  const writer = openTeacher(options, out, context) ?? local.writer;
  const finder = await openFinder(options, { ...context, purpose: "train" });
  let rows: WrittenQuestion[];
  try {
    rows = await writeQuestions({ finder, writer, count, seed }, context);
  } finally {
    await Promise.all([local.close(), finder.close()]);
  }
  if (rows.length === 0 && data !== undefined)
    return context.warn("No question could be written, so only yours train.");
  if (rows.length === 0) {
    throw new InputError(
      "No usable question could be written. The documents need whole sentences, in a language that the writer and the checker know. Try another `writer`, a `teacher` or `checker` none, or give your own questions as `data`.",
    );
  }
  const model = teacher ? (teacherModel ?? withoutSecrets(teacher)) : options.writer;
  await writeAtomically(
    path,
    rows.map((row) => `${JSON.stringify({ ...row, model_written: model })}\n`).join(""),
  );
  context.note(`${model} wrote ${rows.length} questions, which are in ${path}.`);
}

/** Gives a run its index and its questions. Stopped at any point, it goes on from there. */
export async function prepareRun(
  options: DocsOptions,
  out: string,
  context: Context,
): Promise<Pick<DocsOptions, "index" | "questions">> {
  const { corpus, index = join(out, "index"), questions = join(out, "questions.jsonl") } = options;
  if (corpus === undefined && !existsSync(index))
    throw new InputError("`corpus` is needed: the folder of documents.");
  if (options.questions !== undefined && !existsSync(questions))
    throw new InputError(
      `${questions} does not exist. Check the path, or leave out \`questions\` to have them written.`,
    );
  if (corpus !== undefined) await indexDocuments(corpus, index, options, context);
  if (!existsSync(questions) && options.questionCount > 0)
    await saveQuestions(questions, out, { ...options, index }, context);
  return { index, questions };
}
