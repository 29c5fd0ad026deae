import { extensionOf } from "../files/file-name.js";
import type { Paragraph, Table } from "./cut-text.js";
import { estimateTokens } from "./estimate-tokens.js";
import { splitFrontMatter } from "./front-matter.js";
import { type Block, markdownBlocks } from "./markdown-blocks.js";
import { characterEnd } from "./split-to-fit.js";

export interface Section {
  /** The headings above the text, outermost first. */
  headings: string[];
  paragraphs: Paragraph[];
  /** In a PDF, counted from 1. */
  page?: number;
}

export interface SectionedText {
  /** What the document calls itself, apart from its headings. */
  title?: string;
  sections: Section[];
}

/** The most tokens for a passage's title, which joins all the headings above it. */
const TITLE_TOKENS = 200;

/** A block as text and tables. A table may stand in a list or a quote too. */
function paragraphOf({ text, token }: Block): Paragraph {
  if (!["table", "list", "blockquote", "html"].includes(token.type)) return text;
  const lines = `${text.trimEnd()}\n`.split(/(?<=\n)/);
  const isRow = (line = ""): boolean => (token.type === "table" ? line !== "" : line.includes("|"));
  const parts: (string | Table)[] = [];
  let copied = 0;
  for (let at = 1; at < lines.length; at++) {
    const line = lines[at] as string;
    if (
      at === copied ||
      !/^[-:|>\s]+$/.test(line) ||
      !line.includes("-") ||
      !line.includes("|") ||
      !isRow(lines[at - 1])
    )
      continue;
    let end = at + 1;
    while (isRow(lines[end])) end++;
    if (at - 1 > copied) parts.push(lines.slice(copied, at - 1).join(""));
    parts.push({ header: lines[at - 1] + line, rows: lines.slice(at + 1, end) });
    copied = at = end;
  }
  if (copied < lines.length) parts.push(lines.slice(copied).join(""));
  return parts;
}

/** A heading as it stands in titles, under others that have taken some of the room. */
export function shortened(heading: string, above: string[] = []): string {
  const room = TITLE_TOKENS - estimateTokens(above.join(" > "));
  let shown = heading;
  while (shown.length > 8 && estimateTokens(shown) > room)
    shown = `${heading.slice(0, characterEnd(heading, 0, Math.min(200, shown.length >> 1)))}…`;
  return shown;
}

/** Markdown's blocks as they were written, grouped under their headings, and the title in its front matter. */
export async function markdownSections(markdown: string, path: string): Promise<SectionedText> {
  const { matter, body, title } = await splitFrontMatter(markdown.replace(/\r\n?/g, "\n"));
  const isMdx = extensionOf(path) === ".mdx";
  let trail: { depth: number; text: string }[] = [];
  const sections: Section[] = [
    { headings: [], paragraphs: markdownBlocks(matter, path).map(({ text }) => text) },
  ];
  for (const block of markdownBlocks(body, path)) {
    const { token } = block;
    const section = sections.at(-1) as Section;
    if (token.type === "heading") {
      // A heading with only subheadings lives on in their titles.
      if (section.paragraphs.length === 0 && token.depth > (trail.at(-1)?.depth ?? 0)) sections.pop();
      trail = trail.filter(({ depth }) => depth < token.depth);
      const above = trail.map(({ text }) => text).filter(Boolean);
      const text = shortened(token.text, above);
      trail.push({ depth: token.depth, text });
      sections.push({
        headings: text ? [...above, text] : above,
        paragraphs: text === token.text ? [] : [block.text],
      });
    } else if (!(isMdx && token.type === "paragraph" && /^(import|export) /.test(block.text))) {
      section.paragraphs.push(paragraphOf(block));
    }
  }
  return { title: title && shortened(title), sections };
}
