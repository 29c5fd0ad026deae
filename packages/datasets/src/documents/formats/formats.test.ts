import { buffer } from "node:stream/consumers";
import { strToU8, zipSync } from "fflate";
import PdfDocument from "pdfkit";
import { describe, expect, test } from "vitest";
import { writeFolder } from "../../write-scratch.test-util.js";
import { placeOf } from "../place.js";
import { readCorpus } from "../read-corpus.js";

async function read(files) {
  const [places, unread] = [[], []];
  for await (const passage of readCorpus(writeFolder(files), { onUnread: (some) => unread.push(...some) }))
    places.push(placeOf(passage));
  return { places, unread };
}
const placesIn = async (files) => (await read(files)).places;

function pdfOf(draw, options) {
  const pdf = new PdfDocument(options);
  draw(pdf);
  pdf.end();
  return buffer(pdf);
}

function wordOf(body) {
  const xml = (root, content) =>
    strToU8(
      `<w:${root} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">${content}</w:${root}>`,
    );
  const styles = ["Heading 1", "Source Code"].map(
    (name) => `<w:style w:type="paragraph" w:styleId="${name}"><w:name w:val="${name}"/></w:style>`,
  );
  return Buffer.from(
    zipSync({
      "word/document.xml": xml("document", `<w:body>${body}</w:body>`),
      "word/styles.xml": xml("styles", styles.join("")),
    }),
  );
}

const TABLE = "| Size | Fee |\n| --- | --- |\n| Small boat | 4 |";
const CODE = "```\nif (a) {\n  b();\n}\n```";
const FEES = { heading: "Fees", body: `Pay at the gate.\n\n${TABLE}\n\n${CODE}` };

describe("one section with a table and code reads the same from", () => {
  test("HTML, without its menus", async () => {
    const links = ["Home", "Shop", "Help"].map((name) => `<li><a href="${name}">${name}</a></li>`).join("");
    const page = `<title>Harbour</title><style>p{}</style><header>Log in</header><nav>Back</nav><ul>${links}</ul>
      <h2>Fees<a href="#fees">¶</a></h2><p>Pay <b>at</b> the <a href="x">gate</a>.</p><script>alert(1)</script>
      <table><tr><td>Size<td>Fee<tr><td><p>Small</p><p>boat</p><td>4</table>
      <pre><div>if (a) {</div><span>  b();</span><br>}</pre><footer>Imprint</footer>`;
    expect(await placesIn({ "a/Fees.HTM": page })).toEqual([{ file: "a/Fees.HTM", ...FEES }]);
  });

  test("Word", async () => {
    const line = (text, style = "Normal") =>
      `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr><w:r><w:t xml:space="preserve">${text}</w:t></w:r></w:p>`;
    const row = (...cells) => `<w:tr>${cells.map((cell) => `<w:tc>${line(cell)}</w:tc>`).join("")}</w:tr>`;
    const code = ["if (a) {", "  b();", "}"].map((text) => line(text, "Source Code")).join("");
    const table = `<w:tbl>${row("Size", "Fee")}${row("Small boat", "4")}</w:tbl>`;
    const file = wordOf(line("Fees", "Heading 1") + line("Pay at the gate.") + table + code);
    expect(await placesIn({ "fees.docx": file })).toEqual([{ file: "fees.docx", ...FEES }]);
  });

  test("PDF, with its page", async () => {
    const file = await pdfOf((pdf) => {
      pdf.addPage().fontSize(18).text("Fees", 72, 72).fontSize(11).text("Pay at the gate.", 72, 100);
      pdf.text("Size", 72, 130).text("Fee", 200, 130).text("Small boat", 72, 148).text("4", 200, 148);
      pdf.font("Courier").text("if (a) {\n  b();\n}", 72, 190);
    });
    expect(await placesIn({ "fees.pdf": file })).toEqual([{ file: "fees.pdf", page: 2, ...FEES }]);
  });

  test("MDX, without its imports", async () => {
    const file = `import Tabs from "tabs";\n\n# Fees\n\n${FEES.body}\n`;
    expect(await placesIn({ "fees.mdx": file })).toEqual([{ file: "fees.mdx", ...FEES }]);
  });
});

test("a page's main part stands for it, with its own asides, in the encoding that it declares", async () => {
  const page = `<meta charset="windows-1252"><title>Caf\xe9</title><div>Cookies</div>
    <main><p># 1 is \x93open\x94, <del>shut</del></p><aside>Mind the step.</aside></main>`;
  expect(await placesIn({ "a.html": Buffer.from(page, "latin1") })).toEqual([
    { file: "a.html", heading: "Café", body: "\\# 1 is “open”, ~~shut~~\n\nMind the step." },
  ]);
});

test("a PDF's heading holds over its pages, which lose their numbers and keep their totals", async () => {
  const file = await pdfOf(
    (pdf) => {
      for (const [i, total] of [7, 40, 12].entries()) {
        pdf
          .addPage()
          .fontSize(11)
          .text(`${i + 1}`, 72, 40, { lineBreak: false });
        if (i === 0) pdf.fontSize(18).text("Bills", 72, 72).fontSize(11);
        pdf
          .text(i === 0 ? "A well-\nknown har-\nbour" : "The harbour", 72, 120)
          .text(`Total ${total}`, 72, 600);
      }
    },
    { autoFirstPage: false },
  );
  expect((await placesIn({ "a.pdf": file })).map(({ heading, page, body }) => [heading, page, body])).toEqual(
    [
      ["Bills", 1, "A well-known harbour\n\nTotal 7"],
      ["Bills", 2, "The harbour\n\nTotal 40"],
      ["Bills", 3, "The harbour\n\nTotal 12"],
    ],
  );
});

test("names each document that cannot be read, with its cause, and reads the rest", async () => {
  const { places, unread } = await read({
    "bomb.docx": wordOf(" ".repeat(17 * 2 ** 20)),
    "broken.docx": "no archive",
    "broken.pdf": "%PDF-1.4 cut off",
    "deep.html": `${"<blockquote>".repeat(200)}x`,
    "good.md": "Fine.",
    "latin.txt": Buffer.from("Caf\xe9 au lait", "latin1"),
    "locked.pdf": await pdfOf((pdf) => pdf.text("Secret"), { userPassword: "key" }),
    "scan.pdf": await pdfOf((pdf) => pdf.rect(0, 0, 9, 9).fill()),
    "shell.html": "<script>draw()</script>",
  });
  expect(places).toEqual([{ file: "good.md", heading: "good", body: "Fine." }]);
  const causes = {
    "bomb.docx": "limit of 16 MiB",
    "broken.docx": "is damaged",
    "broken.pdf": "is damaged",
    "deep.html": "nested deeper",
    "latin.txt": "not valid UTF-8",
    "locked.pdf": "locked with a password",
    "scan.pdf": "OCR",
    "shell.html": "has no text",
  };
  expect(unread).toEqual(
    Object.entries(causes).map(([file, cause]) => ({ file, reason: expect.stringContaining(cause) })),
  );
  await expect(read({ "broken.pdf": "x" })).rejects.toThrow(
    /1 document could not be read:\n.*broken.pdf is damaged/,
  );
});

test("a paper beside a published corpus is not part of it", async () => {
  const files = { "corpus.jsonl": '{"id":"a","contents":"One"}', "paper.html": "<p>Two</p>" };
  expect(await placesIn(files)).toEqual([{ file: "a", heading: "", body: "One" }]);
});
