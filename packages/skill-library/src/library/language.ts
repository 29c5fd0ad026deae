export interface ParsedCode {
  /** The top-level functions. Each `source` runs by itself, so it begins with any imports. */
  functions: { name: string; source: string }[];
  /** The plain names that are called anywhere: `f` in `f(1)`, but not in `a.f(1)`. */
  called: string[];
  /** The names that are declared or assigned anywhere, parameters too. */
  defined: string[];
}

/** The language that an agent writes. */
export interface Language {
  /** As a Markdown code fence names it. */
  readonly name: string;
  /** Code that does not parse has nothing in it. */
  parse(code: string): ParsedCode;
}
