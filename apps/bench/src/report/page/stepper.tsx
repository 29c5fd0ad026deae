import type { ComponentChildren, VNode } from "preact";

/** Buttons to the `noun` before and after. At an end one does nothing, but is not disabled, which would drop the keyboard's focus. */
export function Stepper(props: {
  noun: string;
  place: number;
  count: number;
  onMove: (place: number) => void;
  children: ComponentChildren;
}): VNode {
  const { noun, place, count, onMove, children } = props;
  const button = (name: string, arrow: string, to: number): VNode => {
    const isPast = to < 0 || to >= count;
    return (
      <button
        type="button"
        aria-label={`${name} ${noun}`}
        aria-disabled={isPast}
        onClick={() => isPast || onMove(to)}
      >
        {arrow}
      </button>
    );
  };
  return (
    <div class="stepper">
      {button("Previous", "←", place - 1)}
      {button("Next", "→", place + 1)}
      {children}
    </div>
  );
}
