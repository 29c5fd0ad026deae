import { createRequire } from "node:module";

/** As much of the DOM as is used here. TypeScript's own declarations of it would replace Node's `fetch` throughout. */
export interface Element {
  readonly nodeName: string;
  readonly nodeValue: string | null;
  readonly textContent: string | null;
  readonly parentElement: Element | null;
  readonly children: ArrayLike<Element>;
  readonly childNodes: ArrayLike<Element>;
  getAttribute(name: string): string | null;
  closest(selector: string): Element | null;
  querySelector(selector: string): Element | null;
  querySelectorAll(selector: string): ArrayLike<Element>;
  remove(): void;
}

export interface Document extends Element {
  readonly title: string;
  readonly body: Element;
}

/** The parser that turndown uses. Its own types declare another module's name. */
export const { createDocument } = createRequire(import.meta.url)("@mixmark-io/domino") as {
  createDocument(html: string, force: true): Document;
};
