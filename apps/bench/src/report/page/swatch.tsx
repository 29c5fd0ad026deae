import type { VNode } from "preact";

export function Swatch({ colour }: { colour?: string }): VNode {
  return <span class="swatch" style={{ background: colour }} />;
}
