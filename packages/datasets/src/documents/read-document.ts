import type { Passage } from "../dataset.js";
import { baseNameOf, extensionOf, isHtml, isMarkdown } from "../files/file-name.js";
import { MAX_MARKDOWN_LENGTH, MAX_MARKUP_LENGTH } from "../files/limits.js";
import { readTextOrNothing } from "../files/read-text.js";
import { streamText } from "../files/stream-text.js";
import { cutText } from "./cut-text.js";
import { withWholeFences } from "./fences.js";
import type { Section } from "./markdown-sections.js";
import { passageText } from "./passage.js";
import { passageId } from "./place.js";
import { characterEnd } from "./split-to-fit.js";

/** How much plain text is held before it is cut. */
const WINDOW = 2 ** 20;

/** Cuts a document into passages, whose ids `placeOf` reads. */
export async function* readDocument(path: string, name: string): AsyncGenerator<Passage[]> {
  let count = 0;
  const { title: own, sections } = await sectionsOf(path);
  for await (const { headings, paragraphs, page } of sections) {
    const title = headings.join(" > ") || own || baseNameOf(path);
    const cut = cutText(paragraphs.length > 0 ? paragraphs : headings.slice(-1), title);
    // In plain text, a line of tildes underlines a heading.
    const bodies = Array.isArray(sections) ? withWholeFences(cut) : cut;
    yield bodies.map((body) => ({ id: passageId(name, ++count, page), text: passageText(title, body) }));
  }
}

/** Each format's library is loaded when a file first needs it. */
async function sectionsOf(
  path: string,
): Promise<{ title?: string; sections: Section[] | AsyncIterable<Section> }> {
  const extension = extensionOf(path);
  if (extension === ".pdf") return (await import("./formats/pdf-sections.js")).pdfSections(path);
  if (extension === ".docx") return (await import("./formats/word-sections.js")).wordSections(path);
  if (isHtml(path)) {
    const { htmlSections } = await import("./formats/html-sections.js");
    return htmlSections(await readTextOrNothing(path, MAX_MARKUP_LENGTH), path);
  }
  if (!isMarkdown(path)) return { sections: readPlain(path) };
  const { markdownSections } = await import("./markdown-sections.js");
  return markdownSections(await readTextOrNothing(path, MAX_MARKDOWN_LENGTH), path);
}

async function* readPlain(path: string): AsyncGenerator<Section> {
  const toSection = (text: string): Section => ({
    headings: [],
    paragraphs: text.replace(/\r\n?/g, "\n").split(/\n\s*\n/),
  });
  let held = "";
  for await (const piece of streamText(path)) {
    held += piece;
    if (held.length < WINDOW) continue;
    const ends = ["\n\n", "\n\r\n", "\n", " "].map((gap) => held.lastIndexOf(gap));
    const end = ends.find((place) => place > WINDOW / 2) ?? characterEnd(held, WINDOW - 1000, WINDOW - 100);
    yield toSection(held.slice(0, end));
    held = held.slice(end);
  }
  yield toSection(held);
}
