/** A stretch of a prompt or an observation. Joined, the pieces are the text again. */
export interface Piece {
  kind: "text" | "role" | "passage" | "memory" | "code";
  text: string;
}

/** In the order of their groups. Each is a layout that one of the agents writes; any other text stays plain. */
const KINDS = ["code", "passage", "memory", "role"] as const;
const PIECE = new RegExp(
  [
    /(^```[\s\S]*?^```$)/,
    /((?<=<information>|^)Doc \d+[(:][\s\S]*?(?=\nDoc \d+[(:]|<\/information>|$(?![\s\S])))/,
    /(^(?:\d+\. )?\[\d{1,2} \p{L}+ \d{4}\] .*|^\d+\. \p{L}+: .*)/u,
    /(^(?:system|user|assistant):)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gmu",
);

export function splitText(text: string): Piece[] {
  const pieces: Piece[] = [];
  let end = 0;
  for (const match of text.matchAll(PIECE)) {
    const kind = KINDS.find((_, i) => match[i + 1] !== undefined) ?? "text";
    pieces.push({ kind: "text", text: text.slice(end, match.index) }, { kind, text: match[0] });
    end = match.index + match[0].length;
  }
  return [...pieces, { kind: "text" as const, text: text.slice(end) }].filter((piece) => piece.text !== "");
}
