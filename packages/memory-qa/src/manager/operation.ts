import type { Turn } from "@proj/datasets";
import type { Memory } from "../bank/memory.js";
import type { MemoryBank } from "../bank/memory-bank.js";

/** `place` counts from 0 among the memories that were shown. Without `text`, the turn's own words are stored. */
export type Operation =
  | { kind: "nothing" }
  | { kind: "add"; text?: string }
  | { kind: "update"; place: number; text?: string }
  | { kind: "delete"; place: number };

const OPERATION = /^(add|update|delete|nothing)(?: +(\d+))?(?: *: *(\S.*)|\.)?$/i;

/** Reads "add", "add: text", "update 2", "update 2: text", "delete 2" or "nothing". Anything else is malformed. */
export function readOperation(reply: string, shown: number): Operation | undefined {
  const [, verb, number, text] = OPERATION.exec(reply.trim()) ?? [];
  const kind = verb?.toLowerCase();
  if (number === undefined) {
    return kind === "add" ? { kind, text } : kind === "nothing" && !text ? { kind } : undefined;
  }
  const place = Number(number) - 1;
  if (place < 0 || place >= shown) return undefined;
  return kind === "update" ? { kind, place, text } : kind === "delete" && !text ? { kind, place } : undefined;
}

export function writeOperation(operation: Operation): string {
  return "place" in operation ? `${operation.kind} ${operation.place + 1}` : operation.kind;
}

export function applyOperation(
  operation: Operation,
  { bank, owner, turn, shown }: { bank: MemoryBank; owner?: string; turn: Turn; shown: readonly Memory[] },
): void {
  if (operation.kind === "nothing") return;
  const id = "place" in operation ? (shown[operation.place]?.id as string) : undefined;
  if (operation.kind === "delete") {
    bank.delete({ id: id as string, owner });
    return;
  }
  const memory = { owner, speaker: turn.speaker, date: turn.date, text: operation.text ?? turn.text };
  if (id === undefined) bank.add(memory);
  else bank.update({ ...memory, id });
}
