import type { VNode } from "preact";
import { splitText } from "./split-text.js";

/** Text that the policy read and did not write, with its passages, memories and code set off. */
export function GivenText({ text }: { text: string }): VNode {
  return (
    <div class="given">
      {splitText(text.trim()).map((piece, i, all) => {
        if (piece.kind !== "text")
          return (
            <span key={i} class={piece.kind}>
              {piece.text}
            </span>
          );
        // A block brings its own line breaks.
        const [before, after] = [all[i - 1], all[i + 1]].map((other) => other && other.kind !== "role");
        const rest = before ? piece.text.replace(/^\n+/, "") : piece.text;
        return after ? rest.replace(/\n+$/, "") : rest;
      })}
    </div>
  );
}
