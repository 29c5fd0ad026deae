const SHORT_ESCAPES: Record<string, string> = {
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
  "\\": "\\\\",
  "'": "\\'",
};

/** A string as Python's `repr` writes it. */
function pythonRepr(text: string): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const escaped = text.replace(/[\\'\p{C}\p{Z}]/gu, (character) => {
    if (character === " " || (character === "'" && quote === '"')) return character;
    const code = character.codePointAt(0) as number;
    const [letter, digits] = code < 0x100 ? ["x", 2] : code < 0x10000 ? ["u", 4] : ["U", 8];
    return SHORT_ESCAPES[character] ?? `\\${letter}${code.toString(16).padStart(digits, "0")}`;
  });
  return quote + escaped + quote;
}

/** Plain data as Python prints it: {"a": [true, null]} is {'a': [True, None]}. */
export function pythonLiteral(value: unknown, writeString: (text: string) => string = pythonRepr): string {
  const write = (item: unknown): string => pythonLiteral(item, writeString);
  if (value === null || value === undefined) return "None";
  if (typeof value === "string") return writeString(value);
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return `[${value.map(write).join(", ")}]`;
  return `{${Object.entries(value)
    .map(([key, item]) => `${write(key)}: ${write(item)}`)
    .join(", ")}}`;
}
