import { sum } from "@proj/core";
import { estimateTokens, MOST_TOKENS } from "./estimate-tokens.js";
import { splitToFit } from "./split-to-fit.js";

const PASSAGE_WORDS = 100;
/** A last piece shorter than this joins the passage before it. */
const SHORTEST_TAIL = 20;
/**
 * The size to aim for when packing by tokens. It is half the limit, so that a search result of the default
 * length shows two passages whole.
 */
const DENSE_TOKENS = MOST_TOKENS / 2;
/** The room that text has, however long the title or the header above it. */
const LEAST_TOKENS = 100;

export interface Table {
  /** The header row and the line of dashes under it. Like each of `rows`, it ends in a line break. */
  header: string;
  rows: string[];
}

/** Text, or text and tables in their order. */
export type Paragraph = string | (string | Table)[];

interface Piece {
  text: string;
  size: number;
  /** It does not join the piece before it. */
  begins?: boolean;
}

/**
 * Packs paragraphs into passages of about 100 words, and cuts only a paragraph that is longer than that. If one of
 * those would have too many tokens, as in Chinese or code, or would part a table from its header, it packs by tokens.
 */
export function cutText(paragraphs: readonly Paragraph[], title = ""): string[] {
  const titleTokens = estimateTokens(`"${title}"\n`);
  const fits = (passage: string): boolean => titleTokens + estimateTokens(passage) <= MOST_TOKENS;
  const byWords = cutByWords(paragraphs.map((paragraph) => [paragraph].flat()));
  if (byWords?.every(fits)) return byWords;

  const room = Math.max(LEAST_TOKENS, DENSE_TOKENS - titleTokens);
  const pieces = paragraphs
    .flat()
    .flatMap((part) =>
      typeof part === "string"
        ? piecesOf(endWithBlankLine(part), estimateTokens, room)
        : tablePieces(part, room, MOST_TOKENS - titleTokens),
    );
  return trimmed(pack(pieces, room));
}

/** Gives nothing if a table would be cut. */
function cutByWords(paragraphs: (string | Table)[][]): string[] | undefined {
  const inTables = new Set<Piece | undefined>();
  const pieces = paragraphs.flatMap((parts) => {
    const own = piecesOf(endWithBlankLine(parts.map(textOf).join("")), countWords, PASSAGE_WORDS);
    let [next, pieceStart, partStart] = [0, 0, 0];
    for (const part of parts) {
      const partEnd = partStart + trimLineEnds(textOf(part)).length;
      for (; next < own.length && pieceStart < partEnd - 1; pieceStart += own[next++]?.text.length ?? 0)
        if (typeof part !== "string" && pieceStart > partStart) inTables.add(own[next]);
      partStart = partEnd;
    }
    return own;
  });
  const passages = pack(pieces, PASSAGE_WORDS, SHORTEST_TAIL);
  return passages.some(([first]) => inTables.has(first)) ? undefined : trimmed(passages);
}

/**
 * Cuts a table into pieces of about `room` tokens that each repeat its header. A row is cut only if it and
 * the header together exceed `most` tokens.
 */
function tablePieces(table: Table, room: number, most: number): Piece[] {
  const widest = table.rows.reduce((tokens, row) => Math.max(tokens, estimateTokens(row)), LEAST_TOKENS);
  // If the header leaves too little room, its line of dashes is shortened before any row is cut.
  const narrow = table.header.replace(/\n.*/, (dashes) => dashes.replace(/-{4,}/g, "---"));
  const header = estimateTokens(table.header) + widest > most ? narrow : table.header;
  const left = most - estimateTokens(header);
  if (left < LEAST_TOKENS || table.rows.length === 0)
    return piecesOf(endWithBlankLine(textOf(table)), estimateTokens, room);
  const rows = table.rows.flatMap((row) =>
    piecesOf(row, estimateTokens, left).map((piece, i) => ({
      ...piece,
      begins: i === 0 && estimateTokens(row) > left,
    })),
  );
  return pack(rows, Math.min(left, Math.max(LEAST_TOKENS, room - estimateTokens(header)))).map((some, i) => {
    const text = endWithBlankLine(header + some.map((row) => row.text).join(""));
    return { text, size: estimateTokens(text), begins: i > 0 };
  });
}

function textOf(part: string | Table): string {
  return typeof part === "string" ? part : part.header + part.rows.join("");
}

function endWithBlankLine(paragraph: string): string {
  return `${trimLineEnds(paragraph).trimEnd()}\n\n`;
}

function trimLineEnds(text: string): string {
  return text.replace(/.+/g, (line) => line.trimEnd());
}

function piecesOf(text: string, measure: (text: string) => number, room: number): Piece[] {
  return splitToFit(text, (piece) => measure(piece) <= room).map((piece) => ({
    text: piece,
    size: measure(piece),
  }));
}

function pack(pieces: Piece[], room: number, shortestTail = -1): Piece[][] {
  const passages: Piece[][] = [];
  let [filled, remaining] = [0, sum(pieces.map(({ size }) => size))];
  for (const piece of pieces) {
    const last = passages.at(-1);
    if (last && !piece.begins && (filled + piece.size <= room || remaining < shortestTail)) {
      last.push(piece);
    } else {
      passages.push([piece]);
      filled = 0;
    }
    filled += piece.size;
    remaining -= piece.size;
  }
  return passages;
}

function trimmed(passages: Piece[][]): string[] {
  return passages
    .map((pieces) =>
      pieces
        .map(({ text }) => text)
        .join("")
        .trim(),
    )
    .filter((text) => text !== "");
}

/** Ten bytes count as a word at least, or a script without spaces would never be cut. */
function countWords(text: string): number {
  return Math.max(text.match(/\S+/g)?.length ?? 0, Buffer.byteLength(text) / 10);
}
