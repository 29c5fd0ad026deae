import type { VNode } from "preact";

export function Choice(props: {
  label: string;
  options: string[];
  value: string;
  onChange: (value: string) => void;
}): VNode {
  const { label, options, value, onChange } = props;
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {options.map((option) => (
        <option key={option} value={option}>
          {option}
        </option>
      ))}
    </select>
  );
}
