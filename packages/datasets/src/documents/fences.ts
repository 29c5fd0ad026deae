/** A line that opens or closes a block of code. */
const FENCE = /^[ \t]*(`{3,20}|~{3,20})([^`\n]*)$/gm;

/** Where a cut falls within fenced code, both passages get the fence, so that each is Markdown by itself. */
export function withWholeFences(passages: readonly string[]): string[] {
  let open: string | undefined;
  return passages.map((passage, i) => {
    const before = open ? `${open}\n` : "";
    for (const [, marks = "", language = ""] of passage.matchAll(FENCE)) {
      if (!open) open = marks;
      else if (marks.startsWith(open) && language.trim() === "") open = undefined;
    }
    return before + passage + (open && i + 1 < passages.length ? `\n${open}` : "");
  });
}

export function withoutFences(text: string): string {
  return text.replace(FENCE, "");
}
