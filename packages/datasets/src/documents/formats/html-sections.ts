import TurndownService from "turndown";
import { tooDeep } from "../../files/limits.js";
import { markdownSections, type SectionedText, shortened } from "../markdown-sections.js";
import { createDocument, type Document, type Element } from "./dom.js";
import { tableLines } from "./table-lines.js";

const NEVER_CONTENT =
  "script, style, noscript, template, svg, iframe, button, select, nav, [role=navigation], [role=search], [aria-hidden=true]";
/** These frame the page, unless they stand within its content. */
const FRAME = "header, footer, aside, [role=banner], [role=contentinfo], [role=complementary]";
const CONTENT = "main, [role=main], article, section";
const FEWEST_MENU_LINKS = 3;
const MENU_LINK_SHARE = 0.9;

const all = (root: Element, selector: string): Element[] => Array.from(root.querySelectorAll(selector));
const lettersIn = (node: Element): number => node.textContent?.match(/[\p{L}\p{N}]/gu)?.length ?? 0;

function isMenu(element: Element): boolean {
  const links = all(element, "a[href]");
  if (links.length < FEWEST_MENU_LINKS || element.querySelector("pre, table")) return false;
  return links.reduce((count, link) => count + lettersIn(link), 0) >= MENU_LINK_SHARE * lettersIn(element);
}

/** A page without its menus, its frame, and the marks that link to its headings. */
function contentOf(document: Document): Element {
  const root = document.querySelector("main, [role=main]") ?? document.body;
  const isOutside = ({ parentElement }: Element): boolean => !parentElement?.closest(CONTENT);
  for (const element of all(root, NEVER_CONTENT)) element.remove();
  for (const element of all(root, FRAME))
    if (isOutside(element) && !element.querySelector("h1")) element.remove();
  for (const element of all(root, "ul, ol, div")) if (isMenu(element)) element.remove();
  for (const link of all(root, "h1 a, h2 a, h3 a, h4 a, h5 a, h6 a, dt a"))
    if (lettersIn(link) === 0) link.remove();
  return root;
}

/** Highlighters end a line of code with a `br`, or give it a `div`. */
function codeIn(node: Element): string {
  if (node.nodeName === "BR") return "\n";
  if (node.nodeName === "#text") return node.nodeValue ?? "";
  const text = Array.from(node.childNodes, codeIn).join("");
  return node.nodeName === "DIV" && !text.endsWith("\n") ? `${text}\n` : text;
}

function fenced(code: string): string {
  const fence = "`".repeat(
    1 + (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2),
  );
  return `\n\n${fence}\n${code.trimEnd()}\n${fence}\n\n`;
}

function markdownOf(root: Element): string {
  const converter = new TurndownService({ headingStyle: "atx", bulletListMarker: "-", br: "" });
  // People read the result, so only what would open a heading or a block of code is escaped.
  converter.escape = (text) => text.replace(/^(#{1,6} |```|~~~|---|===)/, "\\$1");
  /** Each cell's text, from when it is converted until its table is. */
  const cells = new WeakMap<Element, string>();
  return converter
    .addRule("plain", { filter: ["a", "em", "i", "strong", "b"], replacement: (content) => content })
    .addRule("struck", { filter: ["s", "del"], replacement: (content) => `~~${content}~~` })
    .addRule("image", { filter: "img", replacement: (_, image) => image.getAttribute("alt") ?? "" })
    .addRule("code", { filter: "pre", replacement: (_, pre) => fenced(codeIn(pre)) })
    .addRule("cell", {
      filter: ["th", "td"],
      replacement(content, cell) {
        cells.set(cell, content);
        return `\n\n${content}\n\n`;
      },
    })
    .addRule("table", {
      // One that holds headings, code or other tables only lays the page out.
      filter: (node) => node.nodeName === "TABLE" && !node.querySelector("table, pre, h1, h2, h3"),
      replacement(_, table) {
        const rows = all(table, "tr").map((row) =>
          Array.from(row.children).flatMap((cell) => {
            const span = Math.min(Number(cell.getAttribute("colspan")) || 1, 100);
            return Array.from({ length: span }, (_, i) => (i === 0 ? (cells.get(cell) ?? "") : ""));
          }),
        );
        return `\n\n${table.querySelector("caption")?.textContent ?? ""}\n\n${tableLines(rows).join("")}\n`;
      },
    })
    .turndown(root);
}

/** A page's content under its headings. Code and tables become Markdown's. */
export async function htmlSections(html: string, path: string): Promise<SectionedText> {
  try {
    const document = createDocument(html, true);
    const title = shortened(document.title);
    const { sections } = await markdownSections(markdownOf(contentOf(document)), path);
    return { title, sections };
  } catch (error) {
    throw error instanceof RangeError ? tooDeep(path) : error;
  }
}
